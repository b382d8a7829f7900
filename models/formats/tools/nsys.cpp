// The kernel summary of nsys stats. A row sums all launches of a name, whatever their shapes.
#include "models/formats/registry.h"
#include "models/formats/tools/tables.h"
#include "models/formats/tools/tool_trials.h"

#include <algorithm>

namespace ks {
namespace {

const HeadingTest isNsysHeading = headingWith({"instances", "name"});

struct TimeColumn {
    std::optional<std::size_t> place;
    double nsPerUnit = 1;
};

/// `Med (us)`. Versions before 2021.3 write `Average`, in ns.
TimeColumn timeColumn(const TextTable& table, std::initializer_list<std::string_view> names) {
    const auto& cells = table.heading.cells;
    for (std::size_t place = 0; place < cells.size(); ++place) {
        const auto text = lowered(cells[place]);
        const auto open = std::min(text.find('('), text.size());
        const auto factor = open < text.size() ? nsPer(replaced(text.substr(open + 1), ")", "")) : 1;
        if (factor && std::ranges::count(names, trimmed(std::string_view(text).substr(0, open))) > 0) {
            return {place, *factor};
        }
    }
    return {};
}

void readNsysTable(const TextTable& table, Reading& reading, ToolTrials& trials) {
    const NumberStyle numbers(table);
    const std::array times{timeColumn(table, {"med"}),
                           timeColumn(table, {"avg", "average"}),
                           timeColumn(table, {"stddev"}),
                           timeColumn(table, {"min", "minimum"}),
                           timeColumn(table, {"max", "maximum"}),
                           timeColumn(table, {"total time"})};
    const auto name = table.column("name");
    const auto instances = table.column("instances");
    const std::array shapes{std::pair{"grid", table.column("gridxyz")},
                            std::pair{"block", table.column("blockxyz")}};
    auto head = headOf(reading, tools::nsightSystems, "Nsight Systems kernels", tools::nsightSystems);
    head.profiled = true;
    for (const auto& row : table.rows) {
        // With several reports in one output, a line that names the next ends this one.
        if (row.at(0).starts_with("Processing [") || findAnyCase(row.at(1), "total") == 0) {
            break;
        }
        if (!isWhole(row, *name + 1, reading.log)) {
            continue;
        }
        std::array<std::optional<double>, times.size()> values;
        std::ranges::transform(times, values.begin(), [&](const TimeColumn& column) {
            return timeIn(numbers.read(row.at(column.place)), column.nsPerUnit);
        });
        const auto& [median, mean, deviation, least, most, total] = values;
        const auto count = numbers.read(row.at(instances));
        if ((!median && !mean) || !(count > 0.0 && count < 1e15)) {
            reading.log.refuse(row.line, "this row has no count and time that can be read in just one way");
            continue;
        }
        TrialCase item{.parameters = {{std::string(parameters::kernel), std::string(row.at(name))}},
                       .checking = Checking::Unchecked,
                       .medianNs = median};
        for (const auto& [parameter, column] : shapes) {
            std::vector<std::string> sizes;
            std::ranges::transform(split(row.at(column), " "), std::back_inserter(sizes),
                                   [](std::string_view size) { return std::string(size); });
            if (column) {
                item.parameters.push_back({parameter, joined(sizes, "×")});
            }
        }
        TimeSummary summary{mean, deviation, {}, static_cast<std::int64_t>(*count)};
        if (least && most) {
            summary.quantiles = {{0, *least}, {1, *most}};
        }
        item.summary = summary;
        item.set({"launches"}, count);
        item.set({"total time", "ns", Better::Lower}, total);
        trials.add(head, std::move(item));
    }
}

bool isSummary(std::string_view head) {
    return hasHeading(head, isNsysHeading) &&
           findAnyCase(asSeen(head), "total time") != std::string_view::npos;
}

bool readSummary(TextLines& lines, Reading& reading) {
    return readRunByTable(lines, reading, isNsysHeading, readNsysTable);
}

} // namespace

const Format nsysFormat{"nsys", "kernel summaries of Nsight Systems",
                        "The kernel summary of nsys stats, as CSV", TextFormat{isSummary, readSummary}};

} // namespace ks
