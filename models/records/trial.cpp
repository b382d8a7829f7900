#include "models/records/trial.h"

#include "models/records/gpu_names.h"
#include "models/records/notebook.h"
#include "models/records/text.h"

#include <algorithm>
#include <cmath>

namespace ks {

std::optional<std::string> Trial::fault() const {
    if (operation.empty() || cases.empty()) {
        return "a trial needs an operation and at least one case";
    }
    if (name && countCodePoints(*name) > maxTrialNameLength) {
        return "a trial's name holds at most " + counted(maxTrialNameLength, "character");
    }
    if (countCodePoints(note) > maxNoteLength) {
        return "a note holds at most " + counted(maxNoteLength, "character");
    }
    for (const auto& item : cases) {
        for (const auto& axis : item.axes) {
            if (!isAxisName(axis.name)) {
                return excerpt(axis.name) + " is no name for an axis. Use letters, digits and _";
            }
        }
        const auto isFinite = [](double time) { return std::isfinite(time); };
        if (!isFinite(item.latencyNs.value_or(0)) || !std::ranges::all_of(item.samplesNs, isFinite)) {
            return "a time must be a finite number";
        }
    }
    return std::nullopt;
}

TrialPtr TrialSet::find(TrialId id) const {
    const auto found = std::ranges::lower_bound(trials, id, {}, &Trial::id);
    return found != trials.end() && (*found)->id == id ? *found : nullptr;
}

double TrialSet::calibrationOf(const std::optional<std::string>& gpu) const {
    const auto found = gpu && !calibrations.empty() ? calibrations.find(gpuKey(*gpu)) : calibrations.end();
    return found != calibrations.end() ? found->second : 1;
}

bool matchesWords(const Trial& trial, std::string_view words) {
    const auto text = lowered(
        joined({trial.title(), trial.solution, trial.operation, trial.gpu.value_or(""), trial.note}, " "));
    return std::ranges::all_of(split(words, " "),
                               [&](std::string_view word) { return contains(text, lowered(word)); });
}

bool isAxisName(std::string_view name) {
    return !name.empty() && std::ranges::all_of(name, [](char c) {
        return isLowerLetter(c) || (c >= 'A' && c <= 'Z') || isDigit(c) || c == '_' || c == '.' || c == '-';
    });
}

double quantile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    const double place = share * static_cast<double>(values.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(values.at(below), values.at(std::min(below + 1, values.size() - 1)),
                     place - std::floor(place));
}

} // namespace ks
