#include "models/trials/trial.h"

#include "models/base/text.h"
#include "models/notes/notebook.h"

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

std::optional<double> statedNs(const TrialCase& item) {
    return item.medianNs ? item.medianNs : item.summary->meanNs;
}

std::optional<std::string> faultOf(const TrialCase& item) {
    for (const auto& parameter : item.parameters) {
        const auto* real = std::get_if<double>(&parameter.value);
        if (trimmed(parameter.name).empty() || (real != nullptr && !std::isfinite(*real))) {
            return "a parameter needs a name, and a number must be finite";
        }
    }
    const auto isFinite = [](double time) { return std::isfinite(time); };
    const TimeSummary& summary = *item.summary;
    if (!std::ranges::all_of(std::array{item.medianNs.value_or(0), summary.meanNs.value_or(0),
                                        summary.deviationNs.value_or(0)},
                             isFinite) ||
        !std::ranges::all_of(item.samplesNs, isFinite) ||
        !std::ranges::all_of(summary.quantiles, isFinite, &TimeQuantile::ns)) {
        return "a time must be a finite number";
    }
    if (std::ranges::any_of(item.metrics, [](const Metric& metric) {
            return metric.name.empty() || !std::isfinite(metric.value);
        })) {
        return "a metric needs a name and a finite value";
    }
    return std::nullopt;
}

} // namespace

CaseOutcome TrialCase::outcome() const {
    if (checking == Checking::Skipped) {
        return CaseOutcome::Skipped;
    }
    const auto time = statedNs(*this);
    if (status != Status::Passed ||
        !(time ? *time > 0 : untimed || std::ranges::any_of(metrics, &Metric::isThroughput))) {
        return CaseOutcome::Failed;
    }
    return checking == Checking::Unchecked ? CaseOutcome::Unchecked : CaseOutcome::Passed;
}

std::optional<double> TrialCase::timeNs() const {
    const auto result = outcome();
    return result == CaseOutcome::Passed || result == CaseOutcome::Unchecked ? statedNs(*this) : std::nullopt;
}

const Metric* TrialCase::throughput() const {
    if (statedNs(*this) || status != Status::Passed || checking == Checking::Skipped) {
        return nullptr;
    }
    const auto found = std::ranges::find_if(metrics, &Metric::isThroughput);
    return found != metrics.end() ? &*found : nullptr;
}

std::optional<double> TrialCase::valueOf(const Quantity& quantity) const {
    const auto found =
        std::ranges::find_if(metrics, [&](const Metric& metric) { return metric.name == quantity.name; });
    return found != metrics.end() ? std::optional(found->value) : std::nullopt;
}

void TrialCase::set(const Quantity& quantity, std::optional<double> value) {
    if (!value) {
        return;
    }
    const auto found =
        std::ranges::find_if(metrics, [&](const Metric& metric) { return metric.name == quantity.name; });
    if (found != metrics.end()) {
        found->value = *value;
    } else {
        metrics.push_back({quantity.name, quantity.unit.empty() ? SharedText() : SharedText(quantity.unit),
                           *value, quantity.better});
    }
}

void TrialCase::addRepeat(const TrialCase& repeat) {
    using namespace quantities;
    status = status == Status::Passed ? repeat.status : status;
    samplesNs.insert(samplesNs.end(), repeat.samplesNs.begin(), repeat.samplesNs.end());
    if (!repeat.medianNs) {
        medianNs.reset();
    }
    for (const auto& error : {maxAbsoluteError, maxRelativeError}) {
        set(error, std::max(valueOf(error), repeat.valueOf(error)));
    }
    set(referenceTime, valueOf(referenceTime) ? std::nullopt : repeat.valueOf(referenceTime));
    outputNotFinite = outputNotFinite || repeat.outputNotFinite;
    if (!log.ends_with(repeat.log)) {
        log.append(log.empty() ? "" : "\n").append(repeat.log);
    }
}

std::optional<std::string> Trial::fault() const {
    if (operation.empty() || cases.empty()) {
        return "a trial needs an operation and at least one case";
    }
    if (name && countCodePoints(*name) > maxTrialNameLength) {
        return "a trial's name holds at most " + counted(maxTrialNameLength, "character");
    }
    if (countCodePoints(commit.value_or("")) > maxTrialNameLength ||
        countCodePoints(chosenOperation.value_or("")) > 500) {
        return "that is too long for a commit or an operation's name";
    }
    if (countCodePoints(note) > maxNoteLength) {
        return "a note holds at most " + counted(maxNoteLength, "character");
    }
    for (const auto& item : cases) {
        if (auto found = faultOf(item)) {
            return found;
        }
    }
    return std::nullopt;
}

} // namespace ks
