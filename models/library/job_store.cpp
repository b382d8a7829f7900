#include "models/library/job_store.h"

#include "models/library/connection.h"
#include "models/library/tables.h"

#include <algorithm>

namespace ks {
namespace {

struct CompileRow {
    std::int64_t id = 0;
    Digest source;
};

struct CaseRow {
    Axes axes;
};

struct VariantRow {
    SweepVariant variant; ///< Without what the next three stand for.
    std::vector<std::string> defines;
    std::optional<std::string> outcome;
    std::optional<std::int64_t> compile;
};

} // namespace

template <>
struct Table<CompileRow> {
    static constexpr std::string_view name = "compiles";
    static void columns(auto& r, auto&& column) {
        column("id", r.id);
        column("source", r.source);
    }
};

template <>
struct Table<KernelResources> {
    static constexpr std::string_view name = "compiled_kernels";
    static void columns(auto& r, auto&& column) {
        column("name", r.name);
        column("architecture", r.architecture);
        column("registers", r.registers);
        column("spill_bytes", r.spillBytes);
        column("stack_bytes", r.stackBytes);
        column("shared_bytes", r.sharedBytes);
        column("occupancy", r.occupancy);
        column("block_threads", r.blockThreads);
        column("block_is_stated", r.blockIsStated);
    }
};

template <>
struct Table<Sweep> {
    static constexpr std::string_view name = "sweeps";
    static void columns(auto& r, auto&& column) {
        column("id", r.id);
        column("key", r.key);
        column("operation", r.operation);
        column("solution", r.solution);
        column("started_at", r.startedAt);
    }
};

template <>
struct Table<CaseRow> {
    static constexpr std::string_view name = "sweep_cases";
    static void columns(auto& r, auto&& column) { column("axes", r.axes); }
};

template <>
struct Table<VariantRow> {
    static constexpr std::string_view name = "sweep_variants";
    static void columns(auto& r, auto&& column) {
        column("defines", r.defines);
        column("outcome", r.outcome);
        column("message", r.variant.message);
        // A trial that the user has removed leaves its times here, but can't be opened.
        column("(SELECT id FROM trials WHERE id = trial)", r.variant.trial);
        column("gpu", r.variant.gpu);
        column("timer", r.variant.timer);
        column("times_ns", r.variant.timesNs);
        column("compile", r.compile);
    }
};

namespace {

std::int64_t addCompile(SQLite::Database& database, const std::optional<std::string>& job,
                        const Digest& source, const std::vector<KernelResources>& kernels) {
    execute(database, "INSERT INTO compiles (job, source) VALUES (?, ?)", job, source);
    const std::int64_t id = database.getLastInsertRowid();
    SQLite::Statement insert(
        database, insertSql(Table<KernelResources>::name, "compile", ColumnNames::of<KernelResources>()));
    for (const auto& kernel : kernels) {
        insertRecord(insert, id, kernel);
    }
    return id;
}

std::vector<KernelResources> kernelsOf(SQLite::Database& database, std::int64_t compile) {
    return loadTable<KernelResources>(database, "compile = ? ORDER BY rowid", compile);
}

/// `condition` is SQL of ours.
void removeCompiles(SQLite::Database& database, const std::string& condition, const auto&... parameters) {
    execute(database,
            "DELETE FROM compiled_kernels WHERE compile IN (SELECT id FROM compiles WHERE " + condition + ")",
            parameters...);
    execute(database, "DELETE FROM compiles WHERE " + condition, parameters...);
}

enum class Kernels { With, Without };

std::vector<Sweep> loadSweeps(SQLite::Database& database, Kernels kernels, std::string_view condition,
                              const auto&... parameters) {
    auto sweeps = loadTable<Sweep>(database, condition, parameters...);
    for (auto& sweep : sweeps) {
        for (auto& row : loadTable<CaseRow>(database, "sweep = ? ORDER BY rowid", sweep.id)) {
            sweep.cases.push_back(std::move(row.axes));
        }
        for (auto& row : loadTable<VariantRow>(database, "sweep = ? ORDER BY place", sweep.id)) {
            SweepVariant& variant = sweep.variants.emplace_back(std::move(row.variant));
            for (const std::string& define : row.defines) {
                const auto equals = define.find('=');
                variant.defines.push_back({define.substr(0, equals), define.substr(equals + 1)});
            }
            variant.outcome = enumNamed<JobOutcome>(outcomeNames, row.outcome.value_or(""));
            if (row.compile && kernels == Kernels::With) {
                variant.kernels = kernelsOf(database, *row.compile);
            }
        }
    }
    return sweeps;
}

} // namespace

Result<std::vector<KernelResources>> JobStore::noteCompile(const std::string& job, const Digest& source,
                                                           const std::vector<KernelResources>& kernels) {
    return database_->writing([&] {
        const auto other = loadTable<CompileRow>(
            *database_, "job = ? AND source != ? ORDER BY id DESC LIMIT 1", job, source);
        const std::int64_t kept = other.empty() ? 0 : other.front().id;
        removeCompiles(*database_, "job = ? AND id != ?", job, kept);
        addCompile(*database_, job, source, kernels);
        return kernelsOf(*database_, kept);
    });
}

Result<std::optional<Sweep>> JobStore::unfinishedSweep(const Digest& key) const {
    return database_->reading([&] {
        auto last = loadSweeps(*database_, Kernels::With, "key = ? ORDER BY id DESC LIMIT 1", key);
        return last.empty() || last.front().settledCount() == last.front().variants.size()
                   ? std::nullopt
                   : std::optional(std::move(last.front()));
    });
}

Result<Sweep> JobStore::addSweep(Sweep sweep) {
    return database_->writing([&] {
        execute(*database_, "INSERT INTO sweeps (key, operation, solution, started_at) VALUES (?, ?, ?, ?)",
                sweep.key, sweep.operation, sweep.solution, sweep.startedAt);
        sweep.id = database_->getLastInsertRowid();
        for (const auto& axes : sweep.cases) {
            execute(*database_, "INSERT INTO sweep_cases (sweep, axes) VALUES (?, ?)", sweep.id, axes);
        }
        for (std::int64_t place = 0; const auto& variant : sweep.variants) {
            std::vector<std::string> defines(variant.defines.size());
            std::ranges::transform(variant.defines, defines.begin(), &Define::text);
            execute(*database_, "INSERT INTO sweep_variants (sweep, place, defines) VALUES (?, ?, ?)",
                    sweep.id, place++, defines);
        }
        return std::move(sweep);
    });
}

Result<Done> JobStore::noteVariant(SweepId id, std::size_t place, const SweepVariant& variant) {
    return database_->writing([&] {
        const auto at = static_cast<std::int64_t>(place);
        removeCompiles(*database_, "id = (SELECT compile FROM sweep_variants WHERE sweep = ? AND place = ?)",
                       id, at);
        const int changed =
            execute(*database_,
                    "UPDATE sweep_variants SET outcome = ?, message = ?, trial = ?, gpu = ?, timer = ?, "
                    "times_ns = ?, compile = ? WHERE sweep = ? AND place = ?",
                    variant.outcome ? std::optional<std::string>(nameOf(*variant.outcome)) : std::nullopt,
                    variant.message, variant.trial, variant.gpu, variant.timer, variant.timesNs,
                    addCompile(*database_, std::nullopt, Digest(), variant.kernels), id, at);
        return changed > 0 ? Done() : throw Refusal(fmt::format("sweep {} is no longer in the library", id));
    });
}

Result<std::optional<Sweep>> JobStore::findSweep(SweepId id) const {
    return database_->reading([&] {
        auto found = loadSweeps(*database_, Kernels::With, "id = ?", id);
        return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
    });
}

Result<std::vector<Sweep>> JobStore::sweeps() const {
    return database_->reading(
        [&] { return loadSweeps(*database_, Kernels::Without, "TRUE ORDER BY id DESC"); });
}

Result<bool> JobStore::removeSweep(SweepId id) {
    return database_->writing([&] {
        removeCompiles(*database_, "id IN (SELECT compile FROM sweep_variants WHERE sweep = ?)", id);
        execute(*database_, "DELETE FROM sweep_variants WHERE sweep = ?", id);
        execute(*database_, "DELETE FROM sweep_cases WHERE sweep = ?", id);
        return execute(*database_, "DELETE FROM sweeps WHERE id = ?", id) > 0;
    });
}

} // namespace ks
