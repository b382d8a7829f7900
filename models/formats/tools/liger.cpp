// Liger-Kernel's all_benchmark_data.csv, in which kernels, providers and GPUs are mixed.
#include "models/base/json_parser.h"
#include "models/formats/harness_time.h"
#include "models/formats/registry.h"
#include "models/formats/tools/tables.h"
#include "models/formats/tools/tool_trials.h"
#include "models/formats/trace_reader.h"

namespace ks {
namespace {

const HeadingTest isLigerHeading =
    headingWith({"kernel_provider", "kernel_name", "metric_name", "x_value", "y_value_50"});

class LigerTable {
public:
    LigerTable(const TextTable& table, Reading& reading)
        : table_(table), reading_(reading), numbers_(table) {}

    void read(ToolTrials& trials) {
        std::vector<const TableRow*> timed;
        std::map<std::string, const TableRow*> memory;
        for (const auto& row : table_.rows) {
            if (!isWhole(row, table_.heading.cells.size(), reading_.log)) {
                continue;
            }
            if (cell(row, "kernel_name").empty() || cell(row, "kernel_provider").empty()) {
                reading_.log.refuse(row.line, "this row lacks a kernel_name or a kernel_provider");
            } else if (lowered(cell(row, "metric_name")) == "memory") {
                memory[keyOf(row)] = &row;
            } else {
                timed.push_back(&row);
            }
        }
        for (const TableRow* row : timed) {
            if (auto item = caseOf(*row)) {
                if (const auto used = memory.extract(keyOf(*row))) {
                    item->set({"memory", cell(*used.mapped(), "metric_unit"), Better::Lower},
                              numbers_.read(cell(*used.mapped(), "y_value_50")));
                }
                const auto head = headAt(*row);
                const auto version = cell(*row, "liger_version");
                trials.add(head, std::move(*item), head.solution).harnessVersion =
                    version.empty() ? std::nullopt : std::optional<std::string>(version);
            }
        }
        if (!memory.empty()) {
            reading_.log.warn(
                memory.begin()->second->line,
                fmt::format("left out, as no row times the same case: {} of memory, such as this",
                            counted(std::ssize(memory), "row")));
        }
    }

private:
    std::string_view cell(const TableRow& row, std::string_view name) {
        const auto [known, isNew] = columns_.try_emplace(name);
        return row.at(isNew ? known->second = table_.column(name) : known->second);
    }

    std::string keyOf(const TableRow& row) {
        std::string key;
        for (const char* name : {"kernel_name", "kernel_provider", "kernel_operation_mode", "x_name",
                                 "x_value", "extra_benchmark_config_str", "gpu_name"}) {
            key.append(cell(row, name)).append("\n");
        }
        return key;
    }

    /// Under the name that the catalog gives its kernel.
    TrialHead headAt(const TableRow& row) {
        auto head = headOf(reading_, tools::liger,
                           "liger-" + replaced(lowered(cell(row, "kernel_name")), "_", "-"), eventTimer);
        head.solution = cell(row, "kernel_provider");
        head.observedAt = parseHarnessTime(cell(row, "timestamp"));
        if (const auto gpu = cell(row, "gpu_name"); !gpu.empty()) {
            head.gpu = gpu;
        }
        if (!head.observedAt && !cell(row, "timestamp").empty() && !std::exchange(warnedOfDate_, true)) {
            reading_.log.warn(row.line,
                              excerpt(cell(row, "timestamp")) +
                                  " is no time such as 2026-08-14 05:38:44, so its trial has no date");
        }
        return head;
    }

    Parameters parametersAt(const TableRow& row) {
        const auto pass = lowered(cell(row, "kernel_operation_mode"));
        const auto name = cell(row, "x_name");
        const auto x = numbers_.read(cell(row, "x_value"));
        Parameters all{{std::string(parameters::pass), pass.empty() ? "full" : pass},
                       {std::string(name.empty() ? "x" : name),
                        typedValue(x ? fmt::to_string(*x) : std::string(cell(row, "x_value")))}};
        const auto text = cell(row, "extra_benchmark_config_str");
        if (const auto config = parser_.parse(text); config && (*config)->type == JsonType::Object) {
            for (const auto& member : (*config)->children()) {
                if (member.type != JsonType::Null && parameterNamed(all, member.key) == nullptr) {
                    all.push_back({std::string(member.key), parameterValue(member)});
                }
            }
        } else if (!text.empty()) {
            all.push_back({"config", std::string(text)});
        }
        return all;
    }

    std::optional<TrialCase> caseOf(const TableRow& row) {
        const auto unit = cell(row, "metric_unit");
        const auto factor = nsPer(unit.empty() ? "ms" : unit);
        const auto time = [&](const char* name) {
            return timeIn(numbers_.read(cell(row, name)), factor.value_or(0));
        };
        const auto median = cell(row, "y_value_50");
        const bool isBlank = median.empty() || lowered(median) == "nan"; // Where it ran out of memory.
        if (!factor || (!time("y_value_50") && !isBlank)) {
            reading_.log.refuse(row.line, fmt::format("{} in {} is no time that can be read in just one way",
                                                      excerpt(median), excerpt(unit)));
            return std::nullopt;
        }
        TrialCase item{.parameters = parametersAt(row),
                       .checking = isBlank ? Checking::Skipped : Checking::Unchecked,
                       .medianNs = time("y_value_50")};
        if (time("y_value_20") > 0.0 && time("y_value_80") > 0.0) {
            item.summary = TimeSummary{.quantiles = {{0.2, *time("y_value_20")}, {0.8, *time("y_value_80")}}};
        }
        return item;
    }

    const TextTable& table_;
    Reading& reading_;
    NumberStyle numbers_;
    JsonParser parser_;
    std::map<std::string_view, std::optional<std::size_t>> columns_;
    bool warnedOfDate_ = false;
};

bool readLiger(TextLines& lines, Reading& reading) {
    return readRunByTable(lines, reading, isLigerHeading,
                          [](const TextTable& table, Reading& file, ToolTrials& trials) {
                              LigerTable(table, file).read(trials);
                          });
}

} // namespace

const Format ligerFormat{
    "liger", "Liger benchmark data",
    "Liger-Kernel's all_benchmark_data.csv: a trial for each kernel, provider and GPU",
    TextFormat{[](std::string_view head) { return hasHeading(head, isLigerHeading); }, readLiger}};

} // namespace ks
