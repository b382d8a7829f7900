#include "models/library/definition_rows.h"

#include "models/library/tables.h"

#include <map>

namespace ks {

template <>
struct Table<CaseList> {
    static void columns(auto& r, auto&& column) {
        column("axis_names", r.names);
        column("axis_values", r.values);
    }
};

template <>
struct Table<ProblemOutline> {
    static constexpr std::string_view name = "problem_definitions";
    static void columns(auto& r, auto&& column) {
        column("name", r.name);
        column("level", r.level);
        column("model", r.model);
        column("constants", r.constants);
        column("derived", r.derived);
        column("tensors", r.tensors.text);
        column.inlined(r.cases);
    }
};

template <>
struct Table<ProblemDefinition> {
    static constexpr std::string_view name = Table<ProblemOutline>::name;
    static void columns(auto& r, auto&& column) {
        Table<ProblemOutline>::columns(r.outline, column);
        column("description", r.description);
        column("reference", r.reference);
        column("definition_json", r.definitionJson);
        column("workload_lines", r.workloadLines);
    }
};

namespace {

template <class T>
std::vector<T> merged(const std::vector<T>& rows, const auto& nameOf) {
    std::map<std::string, T> byName;
    for (const auto& row : rows) {
        byName[lowered(std::invoke(nameOf, row))].update(row);
    }
    std::vector<T> all;
    all.reserve(byName.size());
    for (auto& [name, row] : byName) {
        all.push_back(std::move(row));
    }
    return all;
}

} // namespace

std::vector<ProblemOutline> loadOutlines(SQLite::Database& database,
                                         std::optional<std::int64_t> beforeImport) {
    return merged(loadTable<ProblemOutline>(database, "import < ? ORDER BY rowid",
                                            beforeImport.value_or(std::numeric_limits<std::int64_t>::max())),
                  &ProblemOutline::name);
}

std::vector<ProblemDefinition> mergedByName(const std::vector<ProblemDefinition>& definitions) {
    return merged(definitions, [](const ProblemDefinition& one) { return one.outline.name; });
}

std::optional<ProblemDefinition> loadDefinition(SQLite::Database& database, const std::string& name) {
    auto found = mergedByName(loadTable<ProblemDefinition>(database, "name = ? ORDER BY rowid", name));
    return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

bool isNews(SQLite::Database& database, const ProblemDefinition& definition) {
    const auto known = loadDefinition(database, definition.outline.name);
    auto updated = known.value_or(ProblemDefinition());
    updated.update(definition);
    return updated != known;
}

void storeDefinitions(SQLite::Database& database, const std::vector<ProblemDefinition>& definitions,
                      std::int64_t import) {
    SQLite::Statement insert(
        database, insertSql(Table<ProblemDefinition>::name, "import", ColumnNames::of<ProblemDefinition>()));
    for (const auto& definition : definitions) {
        insertRecord(insert, import, definition);
    }
}

void removeDefinitions(SQLite::Database& database, std::int64_t import) {
    execute(database, "DELETE FROM problem_definitions WHERE import = ?", import);
}

} // namespace ks
