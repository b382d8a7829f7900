#include "models/limits/limits.h"

#include "models/base/text.h"
#include "models/notes/notebook.h"
#include "models/trials/trial_figures.h"

#include <algorithm>
#include <numeric>

namespace ks {
namespace {

OperationForm formOf(const Snapshot& snapshot, const std::string& name, const Operation* definition) {
    if (definition != nullptr) {
        return {name, definition->family, definition->tensors.all(), definition->constants,
                definition->derived};
    }
    const ProblemOutline* outline = snapshot.outlineOf(name);
    return outline != nullptr
               ? OperationForm{name, "", outline->tensors.all(), outline->constants, outline->derived}
               : OperationForm{name};
}

/// The one floating-point type of a case's tensors, if they have just one.
std::string dtypeOf(const Workload& workload) {
    auto dtypes = split(workload.signature.dtypes, "\n");
    std::erase_if(dtypes, [](std::string_view dtype) { return !precisionOf(dtype); });
    return dtypes.size() == 1 ? std::string(dtypes.front()) : "";
}

bool timesAnotherPass(const Group& group) {
    const auto variant = group.protocol != nullptr ? lowered(group.protocol->variant.value_or("")) : "";
    return contains(variant, "backward") || contains(variant, "full");
}

/// Empty unless every case has the figure.
std::optional<double> meanOf(std::span<const Distance> cases, SuiteStatistic statistic, const auto& figure) {
    std::vector<double> values;
    for (const auto& item : cases) {
        const std::optional<double> value = std::invoke(figure, item);
        if (!value) {
            return std::nullopt;
        }
        values.push_back(*value);
    }
    return values.size() == 1 ? values.front()
           : statistic == SuiteStatistic::Mean
               ? std::reduce(values.begin(), values.end()) / static_cast<double>(values.size())
               : geometricMean(values);
}

/// A suite as one case, which has yet to be judged.
Distance wholeOf(std::span<const Distance> cases, SuiteStatistic statistic) {
    const auto mean = [&](const auto& figure) { return meanOf(cases, statistic, figure); };
    const auto lacking = std::ranges::min_element(cases, {}, [](const Distance& item) {
        return std::pair(item.work.has_value(), item.floor.has_value());
    });
    Distance whole = *lacking;
    whole.boundNs = mean(&Distance::boundNs);
    if (whole.work) {
        whole.work->bytes = mean([](const Distance& item) { return item.work->bytes; }).value_or(0);
        whole.work->flops = mean([](const Distance& item) { return item.work->flops; });
    }
    if (whole.floor) {
        whole.floor->ns = mean([](const Distance& item) { return item.floor->ns; }).value_or(0);
        whole.floor->memoryNs = mean([](const Distance& item) { return item.floor->memoryNs; }).value_or(0);
        whole.floor->computeNs = mean([](const Distance& item) { return item.floor->computeNs; });
        whole.floor->roof = whole.floor->computeNs ? whole.floor->roof : std::nullopt;
    }
    return whole;
}

/// The cases whose times make the group's.
std::span<const Distance> timedAmong(std::span<const Distance> cases, const Group& group) {
    return statisticOf(group) == SuiteStatistic::LastCase ? cases.last(1) : cases;
}

std::optional<double> bestTimeOf(const Group& group) {
    // A group whose #1 is missing has ranked runs too.
    const Run* first = group.runs.front();
    return first->eligible ? first->latencyNs() : std::nullopt;
}

} // namespace

Refutation Estimates::on(const std::string& gpu) const {
    if (const auto own = tried.find(GpuId(gpu)); own != tried.end()) {
        return own->second;
    }
    Refutation any;
    for (const auto& [other, refutation] : tried) {
        any = {any.ofBytes != nullptr ? any.ofBytes : refutation.ofBytes,
               any.ofFlops != nullptr ? any.ofFlops : refutation.ofFlops};
    }
    return any;
}

const std::shared_ptr<const GpuPeaks>& Limits::peaksOf(const std::string& gpu) {
    const auto [place, isNew] = peaks_.try_emplace(gpu);
    if (const GpuPeaks* found = isNew ? ks::peaksOf(gpu, notebook_.gpus) : nullptr) {
        place->second = std::make_shared<const GpuPeaks>(*found);
    }
    return place->second;
}

const Estimates& Limits::estimatesOf(const std::string& operation, const Operation* definition) {
    const std::pair key(definition, lowered(operation));
    if (const auto known = estimates_.find(key); known != estimates_.end()) {
        return known->second;
    }
    const auto own = std::ranges::find(notebook_.formulas, key.second, &OwnFormulas::operation);
    Estimates estimates{{formOf(snapshot_, operation, definition),
                         own != notebook_.formulas.end() ? *own : OwnFormulas{key.second}}};
    tryAgainstRuns(estimates, operation, definition);
    return estimates_.emplace(key, std::move(estimates)).first->second;
}

void Limits::tryAgainstRuns(Estimates& estimates, const std::string& operation, const Operation* definition) {
    const KnownOperation* known = snapshot_.operationNamed(operation);
    for (const Group* group : known != nullptr ? std::span(known->groups) : std::span<const Group* const>()) {
        const auto best = group->definition == definition ? bestTimeOf(*group) : std::nullopt;
        if (!best) {
            continue;
        }
        const auto cases = estimateCases(estimates.model, {}, *group, gpuRunOn(*group));
        const auto floor = wholeOf(timedAmong(cases, *group), statisticOf(*group)).floor;
        if (!floor) {
            continue;
        }
        if (Refutation& refutation = estimates.tried[GpuId(gpuRunOn(*group))]; *best < floor->ns) {
            (*best < floor->memoryNs ? refutation.ofBytes : refutation.ofFlops) = group->runs.front();
        }
    }
}

Distance Limits::ofWork(const Work& work, const std::string& gpu) {
    Distance distance{
        .work = work, .noFloor = gpu.empty() ? NoFloor::NoGpu : NoFloor::UnknownGpu, .peaks = peaksOf(gpu)};
    if (distance.peaks) {
        distance.floor = Floor::of(work, *distance.peaks);
    }
    return distance;
}

Distance Limits::estimate(const WorkModel& model, const Refutation& refutation, const CaseOnGpu& item) {
    auto work = refutation.ofBytes != nullptr ? NoFloor::BeatenByRun : model.workOf(item.axes, item.dtype);
    if (work && refutation.ofFlops != nullptr) {
        work->flops.reset();
    }
    Distance distance =
        work ? ofWork(*work, item.gpu) : Distance{.noFloor = work.error(), .peaks = peaksOf(item.gpu)};
    if (const Run* run = refutation.ofBytes != nullptr ? refutation.ofBytes : refutation.ofFlops) {
        distance.beatenBy = run->digest();
    }
    distance.timeNs = item.timeNs;
    distance.boundNs = item.boundNs > 0.0 ? item.boundNs : std::nullopt;
    return distance;
}

Distance Limits::ofCase(const Estimates& estimates, const CaseOnGpu& item) {
    Distance distance = estimate(estimates.model, estimates.on(item.gpu), item);
    distance.judge(item.timeNs);
    return distance;
}

std::vector<Distance> Limits::estimateCases(const WorkModel& model, const Refutation& refutation,
                                            const Group& group, const std::string& gpu) {
    if (group.workload == nullptr || timesAnotherPass(group)) {
        return std::vector(
            group.workload != nullptr ? group.workload->cases.size() : 1,
            Distance{.noFloor = group.workload != nullptr ? NoFloor::OtherPass : NoFloor::UnknownOperation});
    }
    std::vector<Distance> cases;
    CaseOnGpu item{.gpu = gpu, .dtype = dtypeOf(*group.workload)};
    for (auto& axes : group.workload->cases.all()) {
        item.axes = std::move(axes);
        if (group.problem != nullptr && !group.problem->boundsNs.empty()) {
            item.boundNs = group.problem->boundsNs.at(cases.size());
        }
        cases.push_back(estimate(model, refutation, item));
    }
    return cases;
}

Distance Limits::ofTime(const Group& group, std::optional<double> timeNs,
                        const std::optional<std::string>& gpu) {
    const Estimates& estimates = estimatesOf(group.operation.value_or(""), group.definition);
    const auto name = gpu.value_or(gpuRunOn(group));
    auto all = estimateCases(estimates.model, estimates.on(name), group, name);
    const auto cases = timedAmong(all, group);
    Distance whole = wholeOf(cases, statisticOf(group));
    whole.timeNs = timeNs > 0.0 ? timeNs : std::nullopt;
    const auto best = !gpu || ranOn(group, *gpu) ? bestTimeOf(group) : std::nullopt;
    whole.judge(best && whole.timeNs ? std::min(best, whole.timeNs) : best ? best : whole.timeNs);
    for (auto& item : all) {
        item.judge(std::nullopt);
    }
    // One case may be held by its bound, and another by its floor.
    if (const auto reachable = meanOf(cases, statisticOf(group), &Distance::reachableNs);
        reachable && whole.floor) {
        whole.reachableNs = reachable;
    }
    return whole;
}

Distance Limits::ofRun(const Run& run) {
    // What a failed or retracted run did in its time is not known.
    return ofTime(*run.group, run.eligible ? run.latencyNs() : std::nullopt);
}

} // namespace ks
