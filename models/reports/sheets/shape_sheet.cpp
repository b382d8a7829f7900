#include "models/reports/sheets/shape_sheet.h"

#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/reports/display.h"
#include "models/reports/sheets/distance_columns.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

using namespace field_types;

std::string answerOf(const ShapeMatches& found) {
    const auto asked = describeAxes(found.asked);
    const std::string inSuites =
        found.inSuites ? " A suite has this shape, but publishes only one time for all its cases." : "";
    if (found.matches.empty()) {
        return fmt::format("No selected run was measured on a single case with the axes of {}.{}", asked,
                           inSuites);
    }
    const ShapeMatch& first = found.matches.front();
    const auto run =
        fmt::format("{} of {} on {}, at {}", runLabel(*first.run), first.run->group->operation.value_or(""),
                    shortGpuName(gpuOf(*first.run->group).value_or("")), formatPrimary(*first.run));
    if (!first.exact) {
        return fmt::format("Nothing was measured at {}. The nearest is {}: {}.{}", asked,
                           describeAxes(std::span(first.axes).first(found.asked.size())), run, inSuites);
    }
    const bool several = std::ranges::count(found.matches, true, &ShapeMatch::exact) > 1;
    return fmt::format(
        "The fastest known at {} is {}.{}", asked, run,
        several ? " The other rows differ in operation, GPU or another axis, so they don't compare with it."
                : "");
}

std::string axesJson(const ShapeMatch& match) {
    JsonObject object;
    for (const auto& axis : match.axes) {
        object.add(axis.name, axis.value);
    }
    return object.text();
}

} // namespace

Sheet shapeSheet(const ShapeMatches& found, Limits& limits) {
    const auto distances = std::make_shared<std::vector<Distance>>();
    for (const auto& match : found.matches) {
        distances->push_back(limits.ofRun(*match.run));
    }
    const auto answer = answerOf(found);
    return SheetOf("The fastest known for " + describeAxes(found.asked), found.matches)
        .about(&ShapeMatch::run)
        .with(runColumn("digest", "Run", "run"))
        .add("axes", "", Json, axesJson)
        .add("", "Case", Text, [](const ShapeMatch& match) { return describeAxes(match.axes); })
        .add("exact", "Exact", Flag, &ShapeMatch::exact)
        .with(latencyColumn("Time"))
        .with(runColumn("group", ""))
        .with(runColumn("operation", "Operation"))
        .with(runColumn("gpu", ""))
        .add("", "Setup", Text, [](const ShapeMatch& match) { return match.run->group->setupLabel; })
        .with(runColumn("author", ""))
        .with(runColumn("implementation", ""))
        .add("", "Kernel", Text, [](const ShapeMatch& match) { return runLabel(*match.run); })
        .add("license", "Licence", Text,
             [](const ShapeMatch& match) {
                 return match.run->implementation != nullptr ? match.run->implementation->license.copy()
                                                             : std::nullopt;
             })
        .with(
            distanceColumns({DistanceColumn::Share, DistanceColumn::LimitedBy},
                            [distances](std::size_t item) -> const Distance& { return (*distances)[item]; }))
        .done(answer, answer);
}

} // namespace ks
