// A table of no known tool: Triton's perf_report, a spreadsheet, a pasted range. The user says what it means.
#include "models/base/statistics.h"
#include "models/formats/registry.h"
#include "models/formats/tools/table_columns.h"
#include "models/formats/tools/tables.h"
#include "models/formats/tools/tool_trials.h"

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

constexpr std::size_t linesSearched = 60;
constexpr std::size_t rowsPreviewed = 8;

const NumberStyle& eitherStyle() {
    static const NumberStyle style({}, {}, '.');
    return style;
}

std::ptrdiff_t numbersAmong(const Cells& cells) {
    return std::ranges::count_if(
        cells, [](const std::string& cell) { return eitherStyle().read(cell).has_value(); });
}

std::ptrdiff_t filled(const Cells& cells) {
    return std::ssize(cells) - std::ranges::count(cells, "");
}

std::string_view withoutBrackets(std::string_view cell) {
    const bool has = cell.size() > 1 && contains("([", cell.substr(0, 1));
    return has ? cell.substr(1, cell.size() - 2) : cell;
}

/// Whether a row gives the units of the heading above it.
bool isUnits(const Cells& row, const Cells& heading) {
    const auto isUnit = [](const std::string& cell) {
        return ValueUnit::named(withoutBrackets(cell)).has_value();
    };
    const auto isOther = [](const std::string& cell) {
        return withoutBrackets(cell) != cell ||
               contains("  - b bytes kb mb count elements ", ' ' + lowered(cell) + ' ');
    };
    return filled(heading) > 1 && row.size() == heading.size() &&
           (std::ranges::any_of(row, isUnit) || std::ranges::count(row, "-") > 0) &&
           std::ranges::all_of(row, [&](const std::string& cell) { return isUnit(cell) || isOther(cell); });
}

/// `time` above `ms` becomes `time (ms)`.
void takeUnitsIntoHeading(TextTable& table) {
    Cells& heading = table.heading.cells;
    if (table.rows.empty() || !isUnits(table.rows.front().cells, heading)) {
        return;
    }
    for (std::size_t place = 0; place < heading.size(); ++place) {
        const auto unit = withoutBrackets(table.rows.front().at(place));
        if (ValueUnit::named(unit) && !ValueColumn::withUnitIn(heading[place])) {
            heading[place] += fmt::format(" ({})", unit);
        }
    }
    table.rows.erase(table.rows.begin());
}

/// The first line of words that a row follows, with a number among them.
std::optional<TextTable> headingIn(std::string_view head) {
    auto lines = split(head.substr(0, mebibyte / 8), "\n");
    lines.resize(std::min(lines.size(), linesSearched));
    std::optional<TextTable> widest;
    for (const char separator : cellSeparators) {
        Cells above;
        for (const auto line : lines) {
            auto cells = cellsOf(asSeen(line), separator);
            if (filled(above) > 1 && 2 * numbersAmong(above) < filled(above) && numbersAmong(cells) > 0 &&
                std::ssize(cells) >= filled(above)) {
                if (!widest || above.size() > widest->heading.cells.size()) {
                    widest = {{0, above}, separator};
                }
                break;
            }
            if (filled(cells) > 0 && !isUnits(cells, above)) {
                above = std::move(cells);
            }
        }
    }
    return widest;
}

std::string keyOf(const Cells& heading) {
    return lowered(joined(heading, "\t"));
}

/// Columns with a unit are the values. With none, those that follow the texts and whole numbers are.
TableLayout guessFor(const TextTable& table, const NumberStyle& numbers) {
    const auto& heading = table.heading.cells;
    const bool anyUnit = std::ranges::any_of(
        heading, [](const std::string& cell) { return ValueColumn::withUnitIn(cell).has_value(); });
    TableLayout layout;
    for (std::size_t place = 0; place < heading.size(); ++place) {
        bool anyNumber = false;
        bool anyFraction = false;
        for (const auto& row : table.rows) {
            const auto number = numbers.read(row.at(place));
            anyNumber = anyNumber || number;
            anyFraction = anyFraction || (number && *number != std::trunc(*number));
        }
        const bool isLast = place + 1 == heading.size();
        if (heading[place].empty()) {
            continue;
        }
        if (anyNumber &&
            (anyUnit ? ValueColumn::withUnitIn(heading[place]).has_value()
                     : !layout.axes.empty() && (anyFraction || isLast || !layout.values.empty()))) {
            layout.values.push_back(heading[place]);
        } else if (layout.values.empty() || (layout.axes.empty() && !anyFraction)) {
            layout.axes.push_back(heading[place]);
        }
    }
    return layout;
}

class TableReader {
public:
    TableReader(const TextTable& table, const TableColumns& columns, Reading& reading)
        : table_(table), columns_(columns), reading_(reading), numbers_(table) {}

    void read(TrialHead head, ToolTrials& trials) {
        gatherRows();
        for (const auto& column : columns_.values) {
            head.solution = column.name;
            for (const auto& [parameters, rows] : cases_) {
                if (auto item = caseOf(column, rows)) {
                    item->parameters = parameters;
                    trials.add(head, std::move(*item), lowered(column.name));
                }
            }
        }
    }

private:
    using Rows = std::vector<const TableRow*>;

    bool refuseAmbiguous(const TableRow& row, std::size_t place) const {
        const bool ambiguous = numbers_.isAmbiguous(row.at(place));
        if (ambiguous) {
            reading_.log.refuse(row.line,
                                excerpt(row.at(place)) +
                                    " could be a decimal or have a separator of thousands. Save the table "
                                    "with commas between its cells and points in its numbers");
        }
        return ambiguous;
    }

    void gatherRows() {
        const auto& heading = table_.heading.cells;
        const auto needed = std::max(std::ranges::max(columns_.axes), columns_.values.back().place) + 1;
        std::map<std::string, std::size_t> places;
        const TableRow* firstRepeat = nullptr;
        for (const auto& row : table_.rows) {
            // A remark, which a spreadsheet pads, or the next table's title.
            const bool isText =
                numbersAmong(row.cells) == 0 && (filled(row.cells) == 1 || &row == &table_.rows.back());
            if (isText || !isWhole(row, needed, reading_.log) ||
                std::ranges::any_of(columns_.axes,
                                    [&](std::size_t place) { return refuseAmbiguous(row, place); })) {
                continue;
            }
            if (row.cells.size() > heading.size() && !row.cells[heading.size()].empty()) {
                reading_.log.refuse(row.line, "this row has more cells than the heading. Does a number have "
                                              "a comma without quotation marks around it?");
                continue;
            }
            Parameters parameters;
            for (const auto place : columns_.axes) {
                const auto number = numbers_.read(row.at(place));
                parameters.push_back(
                    {heading[place], typedValue(number ? fmt::to_string(*number) : row.cells[place])});
            }
            const auto [entry, isNew] = places.try_emplace(identityOf(parameters), cases_.size());
            (isNew ? cases_.emplace_back(std::move(parameters), Rows()) : cases_[entry->second])
                .second.push_back(&row);
            firstRepeat = isNew || firstRepeat != nullptr ? firstRepeat : &row;
        }
        if (firstRepeat != nullptr) {
            reading_.log.warn(firstRepeat->line,
                              "this row has an earlier one's parameters. Such rows count as repeats, by "
                              "their median. For a rerun, write the heading again");
        }
    }

    std::optional<TrialCase> caseOf(const ValueColumn& column, const Rows& rows) const {
        std::vector<double> values;
        bool anyBlank = false;
        for (const TableRow* row : rows) {
            const auto cell = row->at(column.place);
            if (const auto value = numbers_.read(cell)) {
                values.push_back(column.unit.nsPerUnit ? *timeIn(value, *column.unit.nsPerUnit) : *value);
            } else if (contains("  nan inf n/a na none null - – oom ", ' ' + lowered(cell) + ' ')) {
                anyBlank = true;
            } else if (!refuseAmbiguous(*row, column.place)) {
                reading_.log.refuse(
                    row->line, fmt::format("{} under {} is no number", excerpt(cell), excerpt(column.name)));
            }
        }
        if (values.empty()) {
            return anyBlank ? std::optional(TrialCase{.checking = Checking::Skipped}) : std::nullopt;
        }
        TrialCase item{.checking = Checking::Unchecked};
        if (column.unit.nsPerUnit) {
            item.medianNs = quantile(values, 0.5);
            item.samplesNs = std::move(values);
        } else {
            addThroughput(item, "throughput", quantile(values, 0.5), column.unit.name);
        }
        return item;
    }

    const TextTable& table_;
    const TableColumns& columns_;
    Reading& reading_;
    NumberStyle numbers_;
    std::vector<std::pair<Parameters, Rows>> cases_;
};

std::string optionsFor(const TableLayout& guess, const Cells& heading) {
    return fmt::format("--axes '{}' --values '{}'{}", joined(guess.axes, ","), joined(guess.values, ","),
                       columnsOf(heading, guess) ? "" : " --unit UNIT");
}

/// Asks, or says how to answer. Among a folder's files it may be anything, and is only asked about by its
/// name.
bool lackLayout(const TextTable& table, const KnownTable* known, Reading& reading) {
    const Input& input = reading.input;
    const auto guess = known != nullptr
                           ? *known
                           : KnownTable{keyOf(table.heading.cells), guessFor(table, NumberStyle(table))};
    const auto name = lowered(input.name);
    if (input.mayAsk && (!input.discovered || name.ends_with(".csv") || name.ends_with(".tsv"))) {
        auto& question = reading.tables.questions.emplace_back(
            TableQuestion{{}, input.name, table.heading.cells, {}, guess});
        for (const auto& row : std::span(table.rows).first(std::min(table.rows.size(), rowsPreviewed))) {
            question.firstRows.push_back(row.cells);
        }
        return true;
    }
    if (!input.discovered) {
        reading.log.refuse(table.heading.line,
                           "this is a table of no known tool. Say what its columns mean, perhaps: " +
                               optionsFor(guess.layout, table.heading.cells));
    }
    return !input.discovered;
}

const KnownTable* knownTable(const Input& input, const std::string& key) {
    const auto all = input.knownTables ? std::span(*input.knownTables) : std::span<const KnownTable>();
    const auto found = std::ranges::find(all, key, &KnownTable::heading);
    return found != all.end() ? &*found : nullptr;
}

bool readAnyTable(TextLines& lines, Reading& reading) {
    const auto first = reading.knownAs ? std::nullopt : headingIn(lines.head());
    if (!first) {
        return false;
    }
    const auto firstKey = keyOf(first->heading.cells);
    auto tables = readTables(lines, [&](std::string_view line) {
        return keyOf(cellsOf(line, first->separator)) == firstKey ? std::optional(first->separator)
                                                                  : std::nullopt;
    });
    if (tables.empty()) {
        return false;
    }
    std::ranges::for_each(tables, takeUnitsIntoHeading);
    const Cells& heading = tables.front().heading.cells;
    const auto key = keyOf(heading);
    const Input& input = reading.input;
    const KnownTable* known = knownTable(input, key);
    // To name this format in the window is to be asked again. So is to open a table that folders pass over.
    known = known != nullptr && known->layout.axes.empty() && !input.discovered ? nullptr : known;
    if (!input.table && (known == nullptr || (input.mayAsk && input.format))) {
        return lackLayout(tables.front(), known, reading);
    }
    const KnownTable meaning = input.table ? KnownTable{key, *input.table} : *known;
    const auto columns = columnsOf(heading, meaning.layout);
    if (!columns) {
        if (!input.discovered) {
            reading.log.refuse(
                tables.front().heading.line,
                fmt::format("{}. Perhaps: {}", columns.error(),
                            optionsFor(guessFor(tables.front(), NumberStyle(tables.front())), heading)));
        }
        return !input.discovered;
    }
    ToolTrials trials(reading);
    for (const auto& table : tables) {
        if (keyOf(table.heading.cells) != key) {
            reading.log.refuse(table.heading.line,
                               "this table's units differ from the first one's. Give it a file of its own");
            continue;
        }
        TableReader(table, *columns, reading)
            .read(headOf(reading, tools::table, unknownOperation, "not stated"), trials);
        trials.endRun();
    }
    if (input.table && !trials.empty() && reading.log.refused() == 0) {
        reading.tables.explained.push_back(meaning);
    }
    return trials.finish(meaning.gpu, meaning.operation);
}

bool isAnyTable(std::string_view head) {
    return isPlainText(head) && !contains(head, "\":") && headingIn(head);
}

} // namespace

const Format anyTableFormat{
    "table", "other tables",
    "Any table with commas, semicolons or tabs: a trial for each column of times or throughputs",
    TextFormat{isAnyTable, readAnyTable}};

} // namespace ks
