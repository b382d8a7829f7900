// The CSV of cutlass_profiler --output. A kernel's arguments stand between its status and its results.
#include "models/formats/registry.h"
#include "models/formats/tools/tables.h"
#include "models/formats/tools/tool_trials.h"

#include <algorithm>

namespace ks {
namespace {

const HeadingTest isCutlassHeading = headingWith({"disposition", "provider", "operation", "runtime"});

/// Columns that are no arguments, or that only spell out the kernel's name.
bool isLeftOut(const std::string& name) {
    return contains(" problem provider operationkind operation disposition status bytes flops flops/byte "
                    "runtime gb/s "
                    "gflops op_class accum stages min_cc max_cc ",
                    ' ' + name + ' ') ||
           std::ranges::any_of(std::array{"cta_", "warps_", "inst_", "runtime_0", "runtime_1"},
                               [&](const char* start) { return name.starts_with(start); });
}

void setOutcome(TrialCase& item, const std::string& disposition, const std::string& status) {
    if (disposition == "incorrect") {
        item.status = Status::IncorrectNumerical;
    } else if (disposition == "not_run" || disposition == "not_supported" ||
               disposition == "invalid_problem") {
        item.checking = Checking::Skipped;
    } else if (disposition == "failed" || (!status.empty() && status != "success")) {
        item.status = Status::RuntimeError;
    } else if (disposition != "passed") {
        item.checking = Checking::Unchecked;
    }
    item.log = item.status != Status::Passed || item.checking == Checking::Skipped
                   ? joined({disposition, status}, ", ")
                   : "";
}

void readCutlassTable(const TextTable& table, Reading& reading, ToolTrials& trials) {
    const NumberStyle numbers(table);
    const auto& names = table.heading.cells;
    std::vector<std::size_t> arguments;
    for (std::size_t column = 0; column < names.size(); ++column) {
        if (!isLeftOut(lowered(names[column]))) {
            arguments.push_back(column);
        }
    }
    std::map<std::string_view, std::optional<std::size_t>> columns;
    for (const char* name :
         {"provider", "operationkind", "operation", "disposition", "status", "bytes", "flops", "runtime"}) {
        columns[name] = table.column(name);
    }
    for (const auto& row : table.rows) {
        const auto cell = [&](const char* name) { return row.at(columns[name]); };
        TrialCase item{.parameters = {{std::string(parameters::kernel), std::string(cell("operation"))}}};
        setOutcome(item, lowered(cell("disposition")), lowered(cell("status")));
        const bool ran = item.status == Status::Passed && item.checking != Checking::Skipped;
        if (!isWhole(row, ran ? names.size() : *columns["runtime"], reading.log)) {
            continue;
        }
        if (numbers.isAmbiguous(cell("runtime"))) {
            reading.log.refuse(
                row.line,
                excerpt(cell("runtime")) +
                    " could be read in two ways. Save the file with decimal points and commas between cells");
            continue;
        }
        const auto runtime = numbers.read(cell("runtime"));
        if (cell("operation").empty() || (ran && !runtime)) {
            reading.log.refuse(row.line,
                               "this row lacks a kernel under Operation, or a number under Runtime");
            continue;
        }
        if (lowered(cell("provider")) != "cutlass") {
            item.parameters.push_back({"provider", std::string(cell("provider"))});
        }
        for (const auto column : arguments) {
            if (const auto text = row.at(column); !text.empty() && text != "invalid") {
                const auto number = numbers.read(text);
                item.parameters.push_back(
                    {names[column], typedValue(number ? fmt::to_string(*number) : std::string(text))});
            }
        }
        // It writes 0 for a kernel that it didn't time.
        const auto mean = timeIn(runtime != 0.0 ? runtime : std::nullopt, 1e6);
        const auto bytes = numbers.read(cell("bytes"));
        const auto flops = numbers.read(cell("flops"));
        item.summary = TimeSummary{mean};
        item.untimed = !mean;
        // Its own GB/s are of 2³⁰ bytes.
        if (mean > 0.0) {
            addThroughput(item, "compute", flops.value_or(0) / *mean / 1000, "TFLOP/s");
            addThroughput(item, "bandwidth", bytes.value_or(0) / *mean, "GB/s");
        }
        item.set(quantities::bytes, bytes);
        item.set(quantities::flops, flops);
        trials.add(headOf(reading, tools::cutlass, joined({"CUTLASS", lowered(cell("operationkind"))}, " "),
                          eventTimer),
                   std::move(item));
    }
}

bool readCutlass(TextLines& lines, Reading& reading) {
    return readRunByTable(lines, reading, isCutlassHeading, readCutlassTable);
}

} // namespace

const Format cutlassFormat{
    "cutlass", "results of CUTLASS's profiler", "The CSV of CUTLASS's profiler",
    TextFormat{[](std::string_view head) { return hasHeading(head, isCutlassHeading); }, readCutlass}};

} // namespace ks
