#include "models/catalog/scaling.h"

#include "models/base/text.h"
#include "models/catalog/comparison.h"
#include "models/catalog/import_entry.h"
#include "models/catalog/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace ks {
namespace {

using Cases = std::vector<const Group*>;

bool isCase(const Group& group) {
    return group.workload != nullptr && !group.workload->isSuite;
}

Axes axesOf(const Group* group) {
    return group->workload->cases.front();
}

bool isTimed(const Run* run) {
    return run->eligible && run->latencyNs();
}

Cases casesBeside(const Snapshot& snapshot, const Group& group) {
    auto cases = snapshot.groupsOfOperation(group);
    std::erase_if(cases, [&](const Group* other) {
        // A group of failures has no metric, and stands for the timed groups beside it.
        const auto differs = [&](Aspect aspect) {
            return aspect != Aspect::Workload && (aspect != Aspect::Metric || group.record().primary);
        };
        return !isCase(*other) || std::ranges::none_of(other->runs, isTimed) ||
               std::ranges::any_of(differences(group, *other), differs);
    });
    return cases;
}

std::size_t countValues(const Cases& cases, const std::string& axis) {
    std::set<std::int64_t> values;
    for (const Group* one : cases) {
        if (const auto value = valueOfAxis(axesOf(one), axis)) {
            values.insert(*value);
        }
    }
    return values.size();
}

Axes otherAxes(const Scaling& scaling, const std::string& axis) {
    auto axes = axesOf(scaling.group);
    std::erase_if(axes, [&](const AxisValue& one) {
        return one.name == axis || std::ranges::count(scaling.axes, one.name) == 0;
    });
    return axes;
}

Cases holding(Cases cases, const Axes& held) {
    std::erase_if(cases, [&](const Group* one) {
        return std::ranges::any_of(
            held, [&](const AxisValue& axis) { return valueOfAxis(axesOf(one), axis.name) != axis.value; });
    });
    return cases;
}

/// A line with the other axes held says the most, if it has enough points.
void chooseAxis(Scaling& scaling, const Cases& cases, const ScalingChoice& choice) {
    constexpr std::size_t enough = 3;
    const auto heldCount = [&](const std::string& axis) {
        return countValues(holding(cases, otherAxes(scaling, axis)), axis);
    };
    const auto merit = [&](const std::string& axis) {
        const auto held = heldCount(axis);
        return std::pair(choice.holdOthers.value_or(held >= enough) ? held : 0, countValues(cases, axis));
    };
    const bool chosen = choice.axis && std::ranges::count(scaling.axes, *choice.axis) > 0;
    scaling.axis = chosen ? *choice.axis : std::ranges::max(scaling.axes, {}, merit);
    scaling.holdsOthers =
        scaling.axes.size() > 1 && choice.holdOthers.value_or(heldCount(scaling.axis) >= enough);
    scaling.held = scaling.holdsOthers ? otherAxes(scaling, scaling.axis) : Axes();
}

std::vector<ScalingLine> linesOf(const Cases& cases, const std::string& axis) {
    struct Tally {
        ScalingLine line;
        double logRatios = 0;
    };
    std::map<Digest, Tally> tallies;
    for (const Group* one : cases) {
        const auto at = valueOfAxis(axesOf(one), axis);
        for (const Run* run : one->runs) {
            if (!at || !isTimed(run)) {
                continue;
            }
            Tally& tally = tallies[run->record->implementation];
            if (tally.line.empty() || tally.line.back().run->group != one) {
                tally.line.push_back({*at, run});
                tally.logRatios += std::log(*run->latencyNs() / *one->runs.front()->latencyNs());
            }
        }
    }
    std::vector<Tally*> order;
    for (auto& [digest, tally] : tallies) {
        std::ranges::stable_sort(tally.line, {}, &ScalingPoint::at);
        order.push_back(&tally);
    }
    std::ranges::stable_sort(
        order, {}, [](const Tally* tally) { return std::pair(-std::ssize(tally->line), tally->logRatios); });
    std::vector<ScalingLine> lines;
    lines.reserve(order.size());
    for (Tally* tally : order) {
        lines.push_back(std::move(tally->line));
    }
    return lines;
}

} // namespace

Scaling scalingOf(const Snapshot& snapshot, const Group& group, const ScalingChoice& choice) {
    Scaling scaling{&group};
    if (!isCase(group)) {
        scaling.note =
            group.workload == nullptr
                ? "This group's workload is not in the library, so its axes are unknown. " +
                      catalogAdvice(snapshot.catalogDate()) + "."
                : "This operation was measured as a whole suite, and no time was published for each case. "
                  "Scaling needs one that was measured case by case: search for -is:suite.";
        return scaling;
    }
    auto cases = casesBeside(snapshot, group);
    for (const auto& axis : axesOf(&group)) {
        // GPU Mode lists the seed of the inputs among the axes, and nothing scales with that.
        if (axis.name != "seed" && countValues(cases, axis.name) > 1) {
            scaling.axes.push_back(axis.name);
        }
    }
    if (scaling.axes.empty()) {
        scaling.note =
            "No two timed cases of this operation differ in an axis within this protocol and environment.";
        return scaling;
    }

    chooseAxis(scaling, cases, choice);
    cases = holding(std::move(cases), scaling.held);
    scaling.cases = static_cast<int>(cases.size());
    scaling.lines = linesOf(cases, scaling.axis);
    std::vector<std::string> loose;
    std::ranges::copy_if(scaling.axes, std::back_inserter(loose), [&](const std::string& axis) {
        return axis != scaling.axis && countValues(cases, axis) > 1;
    });
    scaling.note = fmt::format("{} and {} on {}{}.", counted(scaling.cases, "case"),
                               counted(std::ssize(scaling.lines), "implementation"), group.setupLabel,
                               !scaling.held.empty() ? ", with " + describeAxes(scaling.held)
                               : loose.empty()       ? ""
                                                     : "; the cases also differ in " + joined(loose, ", "));
    return scaling;
}

} // namespace ks
