#include "models/limits/trial_distances.h"

#include "models/base/text.h"
#include "models/catalog/sol_score.h"
#include "models/limits/limits.h"
#include "models/trials/profile.h"
#include "models/trials/progress.h"
#include "models/trials/published_cases.h"
#include "models/trials/tools.h"

#include <algorithm>
#include <set>

namespace ks {
namespace {

/// A count as its tool states it, or else from the rate that it states.
std::optional<double> statedAmount(const TrialCase& item, const Quantity& quantity, std::string_view rateUnit,
                                   double perNanosecond) {
    if (const auto amount = item.valueOf(quantity)) {
        return *amount > 0 ? amount : std::nullopt;
    }
    const auto hasUnit = [&](const Metric& metric) {
        return metric.unit == rateUnit && metric.isThroughput();
    };
    if (!item.timeNs() || std::ranges::count_if(item.metrics, hasUnit) != 1) {
        return std::nullopt;
    }
    return std::ranges::find_if(item.metrics, hasUnit)->value * perNanosecond * *item.timeNs();
}

/// CUTLASS names the type of its first operand, as in `f16:column`.
std::optional<Precision> statedPrecision(const Parameters& parameters) {
    for (const auto* name : {"a", "activation", "dtype"}) {
        const Parameter* parameter = parameterNamed(parameters, name);
        if (const auto precision =
                parameter != nullptr ? precisionOf(parameter->valueText()) : std::nullopt) {
            const Parameter* units = parameterNamed(parameters, "op_class");
            const bool usesPlainUnits = units != nullptr && units->valueText() == "simt";
            return precision == Precision::Fp32 && !usesPlainUnits ? Precision::Tf32 : precision;
        }
    }
    return std::nullopt;
}

/// Empty unless its tool says what the case moves.
std::optional<Distance> statedDistance(const Trial& trial, const TrialCase& item, Limits& limits) {
    const auto bytes = statedAmount(item, quantities::bytes, "GB/s", 1);
    if (!bytes && !isProfile(trial)) {
        return std::nullopt;
    }
    const auto gpu = trial.gpu.value_or("");
    const Work work{bytes.value_or(0), statedAmount(item, quantities::flops, "TFLOP/s", 1000),
                    isProfile(trial) ? Precision::Fp32 : statedPrecision(item.parameters),
                    isProfile(trial) ? WorkBasis::Measured : WorkBasis::Stated};
    Distance distance = bytes ? limits.ofWork(work, gpu)
                              : Distance{.noFloor = NoFloor::NoCounters, .peaks = limits.peaksOf(gpu)};
    const auto compute = item.valueOf(counters::compute);
    if (const auto memory = item.valueOf(counters::memory); compute && memory) {
        distance.utilisation = {*compute, *memory};
    }
    if (const auto blocks = item.valueOf({"launch__grid_size"}); blocks >= 1.0 && blocks < 1e15) {
        distance.blocks = static_cast<std::int64_t>(*blocks);
    }
    distance.timeNs = item.timeNs();
    distance.judge(distance.timeNs);
    return distance;
}

Distance distanceOf(const Assessment& assessment, const AssessedCase& item, std::span<const Axes> suite,
                    Limits& limits) {
    const Trial& trial = *assessment.trial;
    const SuiteLink& link = *assessment.link;
    if (auto stated = item.measured != nullptr && !item.place ? statedDistance(trial, *item.measured, limits)
                                                              : std::nullopt) {
        return *stated;
    }
    CaseOnGpu asked{.gpu = trial.gpu.value_or(""),
                    .timeNs = item.measured != nullptr ? item.measured->timeNs() : std::nullopt,
                    .boundNs = item.boundNs};
    if (item.place) {
        asked.axes = suite[*item.place];
        return limits.ofCase(
            limits.estimatesOf(link.operation->name, link.operation->definitionOf(*link.suite)), asked);
    }
    const KnownOperation* operation = operationOfCase(trial, item.parameters, link, limits.snapshot());
    asked.axes =
        axesAmong(operation != nullptr ? withAxes(trial, item.parameters, *operation) : item.parameters);
    if (operation == nullptr) {
        return limits.ofCase(limits.estimatesOf(link.problemName, nullptr), asked);
    }
    // Some tools name their axes otherwise than the catalog does, which a published run of the case settles.
    if (const Run* twin = trial.harness == tools::liger ? bestPublished(assessment, item).run : nullptr) {
        return limits.ofTime(*twin->group, asked.timeNs, asked.gpu);
    }
    Distance distance;
    for (const Operation* definition : operation->definitions) {
        distance = distance.noFloor == NoFloor::UnknownOperation || distance.noFloor == NoFloor::UnknownSizes
                       ? limits.ofCase(limits.estimatesOf(operation->name, definition), asked)
                       : distance;
    }
    return distance;
}

std::optional<double> gainOf(const AssessedCase& item, std::size_t cases) {
    const auto& reachable = item.distance.reachableNs;
    const auto best =
        item.score && reachable ? solScore(*reachable, *item.baselineNs, *item.boundNs) : std::nullopt;
    return best ? std::optional(std::max(0.0, *best - *item.score) / static_cast<double>(cases))
                : std::nullopt;
}

} // namespace

AssessmentPtr withDistances(const Assessment& assessment, const Notebook& notebook) {
    auto result = std::make_shared<Assessment>(assessment);
    Limits limits(*assessment.snapshot, notebook);
    const auto suite =
        assessment.link->suite != nullptr ? assessment.link->suite->cases.all() : std::vector<Axes>();
    for (auto& item : result->cases) {
        item.distance = distanceOf(assessment, item, suite, limits);
        item.scoreToGain = gainOf(item, suite.size());
    }
    std::ranges::stable_sort(result->cases, std::greater(), [](const AssessedCase& item) {
        return std::tuple(item.failed(), item.measured != nullptr, item.scoreToGain);
    });
    return result;
}

std::vector<std::size_t> casesByGain(const Assessment& assessment) {
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < assessment.cases.size(); ++place) {
        if (assessment.cases[place].distance.timeNs) {
            places.push_back(place);
        }
    }
    std::ranges::stable_sort(places, std::greater(), [&](std::size_t place) {
        const AssessedCase& item = assessment.cases[place];
        const Distance& distance = item.distance;
        // What a small case seems to have of room is mostly its launch.
        const bool hasRoom = distance.room() && distance.bottleneck != Bottleneck::TooSmall;
        return assessment.trial->profiled ? std::tuple(distance.timeNs, false, std::optional<double>())
                                          : std::tuple(item.scoreToGain, hasRoom, distance.room());
    });
    return places;
}

bool knowsRoom(const Assessment& assessment) {
    return std::ranges::any_of(assessment.cases,
                               [](const AssessedCase& item) { return item.distance.room().has_value(); });
}

TrialRelatives relativesOf(const Trial& trial, const TrialProgress& versions,
                           const std::function<TrialPtr(TrialId)>& load) {
    TrialRelatives relatives;
    if (const auto place = versions.placeOf(trial.id); place && versions.steps[*place].previous) {
        relatives.lastVersion = load(versions.steps[*versions.steps[*place].previous].trial->id);
    }
    std::set<TrialId> ids;
    for (const auto& launch : trial.launches) {
        if (auto profile = ids.insert(launch.profile).second ? load(launch.profile) : nullptr) {
            relatives.profiles.push_back(std::move(profile));
        }
    }
    return relatives;
}

} // namespace ks
