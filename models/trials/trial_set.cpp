#include "models/trials/trial_set.h"

#include "models/trials/noise.h"
#include "models/trials/trial.h"

#include <algorithm>

namespace ks {

ListedCase ListedCase::of(const TrialCase& item) {
    ListedCase listed{item.timeNs().value_or(0), item.outcome()};
    // Libraries hold it, so it can't be std::hash.
    for (const char c : item.uuid ? std::string_view(*item.uuid) : "") {
        listed.uuidHash = (listed.uuidHash ^ static_cast<unsigned char>(c)) * 16'777'619U;
    }
    if (const auto noise = noiseOf(item)) {
        listed.samples = static_cast<std::uint16_t>(std::min<std::int64_t>(noise->samples, UINT16_MAX));
        listed.noise = static_cast<float>(std::min(noise->perSample, 1e6));
    }
    return listed;
}

ListedTrial ListedTrial::of(const Trial& trial) {
    ListedTrial listed{static_cast<const TrialHead&>(trial)};
    std::vector<const Parameters*> all;
    all.reserve(trial.cases.size());
    listed.cases.reserve(trial.cases.size());
    for (const auto& item : trial.cases) {
        all.push_back(&item.parameters);
        ListedCase& one = listed.cases.emplace_back(ListedCase::of(item));
        if (const Metric* throughput = item.throughput()) {
            listed.throughputUnit = listed.throughputUnit.isNull() ? throughput->unit : listed.throughputUnit;
            if (throughput->unit == listed.throughputUnit) {
                one.throughput = static_cast<float>(std::clamp(throughput->value, 1e-30, 1e30));
            }
        }
    }
    listed.parameters = PackedParameters::of(all);
    return listed;
}

double Calibrations::of(const GpuId& gpu) const {
    const auto found = factors.find(gpu);
    return found != factors.end() ? found->second : 1;
}

ListedTrialPtr TrialSet::find(TrialId id) const {
    const auto found = std::ranges::lower_bound(trials, id, {}, &ListedTrial::id);
    return found != trials.end() && (*found)->id == id ? *found : nullptr;
}

} // namespace ks
