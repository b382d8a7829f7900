// The three layouts of ncu --csv: details and summary, with a row for each counter, and raw, with a column.
#include "models/formats/registry.h"
#include "models/formats/tools/ncu_profile.h"
#include "models/formats/tools/tables.h"
#include "models/trials/profile.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace ks {
namespace {

const HeadingTest isNcuHeading = headingWith({"kernel name", "process id"});

struct BaseUnit {
    SharedText name;
    double factor = 1;
};

/// `Kbyte/block`, `usecond`, `cycle/nsecond`, `Ghz`: each row or column has its own, in powers of 1,000.
BaseUnit baseOf(std::string_view unit) {
    const auto slash = unit.find('/');
    auto counted = std::string(unit.substr(0, slash));
    auto per = slash != std::string_view::npos ? std::string(unit.substr(slash + 1)) : "";
    double factor = 1;
    const auto plain = lowered(counted);
    if (const auto ns = nsPer(counted)) {
        counted = "ns";
        factor = *ns;
    } else if (const auto step = std::string_view("kmgtp").find(plain.substr(0, 1));
               !plain.empty() && step != std::string_view::npos &&
               (plain.substr(1) == "byte" || plain.substr(1) == "hz")) {
        counted = plain.substr(1);
        factor = std::pow(1000, step + 1);
    }
    if (const auto ns = nsPer(per)) {
        per = "s";
        factor *= 1e9 / *ns;
    }
    const auto name = joined({counted, per}, "/");
    return {name == "cycle/s" ? "hz" : name, factor};
}

/// The details layout has labels in place of names. Those that a profile leads with get their names back.
std::optional<std::string_view> nameBehind(const std::string& label, std::string_view unit) {
    using namespace counters;
    static const std::map<std::string, Quantity> known{{"duration", duration},
                                                       {"compute (sm) throughput", compute},
                                                       {"compute (sm) [%]", compute},
                                                       {"sm [%]", compute},
                                                       {"memory throughput", memory},
                                                       {"memory [%]", memory},
                                                       {"achieved occupancy", occupancy},
                                                       {"theoretical occupancy", theoreticalOccupancy},
                                                       {"registers per thread", registers}};
    const auto found = known.find(lowered(label));
    // Memory Throughput comes again, in bytes a second.
    return found != known.end() && (found->second.unit == "%") == (unit == "%")
               ? std::optional(found->second.name)
               : std::nullopt;
}

/// `(64, 64, 1)`
std::string shapeIn(std::string_view cell) {
    return replaced(replaced(replaced(replaced(cell, " ", ""), "(", ""), ")", ""), ",", "×");
}

class NcuTable {
public:
    NcuTable(const TextTable& table, Reading& reading)
        : table_(table), reading_(reading), valueColumns_(valueColumnsOf(table)),
          // It writes no number with just three decimals.
          numbers_(table, valueColumns_, std::nullopt) {}

    std::vector<ProfiledLaunch> read() {
        const bool isRaw = !column("metric name");
        const TableRow* units = nullptr;
        for (const auto& row : table_.rows) {
            const bool hasId = parseNumber(row.at(column("process id"))).has_value();
            if (isRaw && !hasId && row.cells.size() >= table_.heading.cells.size() && launches_.empty()) {
                units = &row;
            } else if (!hasId || row.cells.size() <= *column("kernel name")) {
                // The program's own output may stand between rows.
                if (row.isCut && parseInteger(row.at(0))) {
                    isWhole(row, 0, reading_.log);
                }
            } else if (!valueColumns_.empty() && isWhole(row, valueColumns_.back() + 1, reading_.log)) {
                isRaw ? readRaw(row, units) : readDetail(row);
            }
        }
        return std::move(launches_);
    }

private:
    static std::vector<std::size_t> valueColumnsOf(const TextTable& table) {
        if (table.column("metric name")) {
            const auto value =
                table.column("metric value") ? table.column("metric value") : table.column("average");
            return value ? std::vector{*value} : std::vector<std::size_t>();
        }
        std::vector<std::size_t> columns;
        for (std::size_t place = 0; place < table.heading.cells.size(); ++place) {
            const auto& name = table.heading.cells[place];
            if (contains(name, "_") && !contains(name, " ")) {
                columns.push_back(place);
            }
        }
        return columns;
    }

    std::optional<std::size_t> column(std::string_view name) {
        const auto [known, isNew] = columns_.try_emplace(name);
        return isNew ? known->second = table_.column(name) : known->second;
    }

    /// The summary has no ids, and tells its kernels apart by name and shape.
    std::size_t launchOf(const TableRow& row) {
        const auto cell = [&](const char* name) { return std::string(row.at(column(name))); };
        const auto key = joined({cell("id"), cell("process id"), cell("kernel name"), cell("grid size"),
                                 cell("block size"), cell("device")});
        const auto [entry, isNew] = places_.try_emplace(key, launches_.size());
        if (isNew) {
            launches_.push_back({.process = cell("process name"),
                                 .kernel = cell("kernel name"),
                                 .grid = shapeIn(cell("grid size")),
                                 .block = shapeIn(cell("block size")),
                                 .invocations = parseInteger(cell("invocations"))});
            names_.emplace_back();
        }
        return entry->second;
    }

    const SharedText& shared(const std::string& text) { return texts_.try_emplace(text, text).first->second; }

    void add(std::size_t launch, const std::string& name, const std::string& label, std::string_view unit,
             std::string_view cell) {
        // With --print-metric-instances, each instance follows in brackets.
        const auto text = cell.substr(0, cell.find(" ("));
        const auto value = numbers_.isAmbiguous(text)
                               ? parseNumber(replaced(replaced(text, ",", ""), ".", ""))
                               : numbers_.read(text);
        if (cell.empty() || !names_[launch].insert(shared(name)).second) {
            return;
        }
        if (!value) {
            launches_[launch].remarks.texts.push_back({label.empty() ? name : label, std::string(cell)});
            return;
        }
        const auto [known, isNew] = units_.try_emplace(std::string(unit));
        const BaseUnit& base = isNew ? known->second = baseOf(unit) : known->second;
        launches_[launch].counters.push_back(
            {shared(name), base.name, *value * base.factor, {}, shared(label)});
    }

    void readRaw(const TableRow& row, const TableRow* units) {
        const auto launch = launchOf(row);
        for (const auto place : valueColumns_) {
            add(launch, table_.heading.cells[place], "", units != nullptr ? units->at(place) : "",
                row.at(place));
        }
    }

    void readDetail(const TableRow& row) {
        const auto cell = [&](const char* name) { return std::string(row.at(column(name))); };
        const auto launch = launchOf(row);
        const auto name = cell("metric name");
        const auto unit = cell("metric unit");
        if (!name.empty()) {
            const bool isLabel = !contains(name, "_") || contains(name, " ");
            const auto label =
                isLabel ? joined({cell("section name"), cell("body item label"), name}, ": ") : "";
            add(launch, isLabel ? std::string(nameBehind(name, unit).value_or(label)) : name, label, unit,
                row.at(valueColumns_.front()));
        }
        if (const auto text = cell("rule description"); !text.empty()) {
            using enum Advice::Kind;
            const auto type = lowered(cell("rule type"));
            launches_[launch].remarks.advice.push_back(
                {cell("rule name"), text,
                 type == "opt"   ? Optimization
                 : type == "wrn" ? Warning
                 : type == "err" ? Error
                                 : Information,
                 parseNumber(replaced(cell("estimated speedup"), ",", ".")),
                 lowered(cell("estimated speedup type")) == "local"});
        }
    }

    const TextTable& table_;
    Reading& reading_;
    std::vector<std::size_t> valueColumns_;
    NumberStyle numbers_;
    std::map<std::string_view, std::optional<std::size_t>> columns_;
    std::vector<ProfiledLaunch> launches_;
    std::unordered_map<std::string, std::size_t> places_;
    std::vector<std::unordered_set<std::string_view>>
        names_; ///< Of each launch's counters: sections repeat some.
    std::unordered_map<std::string, SharedText> texts_;
    std::map<std::string, BaseUnit> units_;
};

bool readNcuCsv(TextLines& lines, Reading& reading) {
    NcuProfile profile(reading);
    for (const auto& table : readTables(lines, isNcuHeading)) {
        for (auto& launch : NcuTable(table, reading).read()) {
            if (!profile.add(std::move(launch))) {
                return profile.finish();
            }
        }
        profile.endReport();
    }
    return profile.finish();
}

} // namespace

const Format ncuCsvFormat{
    "ncu-csv", "CSV files of Nsight Compute", "What ncu --csv writes, in the details, raw or summary layout",
    TextFormat{[](std::string_view head) { return hasHeading(head, isNcuHeading); }, readNcuCsv}};

} // namespace ks
