#include "models/trials/repeats.h"

#include "models/base/statistics.h"
#include "models/trials/trial.h"

#include <algorithm>
#include <map>

namespace ks {

Trial withRepeatsMerged(Trial trial, const SuiteLink& link) {
    auto& cases = trial.cases;
    std::map<std::uint32_t, std::vector<double>> times;
    std::vector<bool> merged(cases.size());
    for (const auto& [repeat, original] : link.repeats) {
        merged.at(repeat) = true;
        if (cases[repeat].outcome() == CaseOutcome::Skipped) {
            continue;
        }
        TrialCase& kept = cases[original];
        if (kept.outcome() == CaseOutcome::Skipped) {
            kept = cases[repeat];
            continue;
        }
        times.try_emplace(original, 1, kept.timeNs().value_or(0))
            .first->second.push_back(cases[repeat].timeNs().value_or(0));
        kept.addRepeat(cases[repeat]);
    }
    for (const auto& [original, all] : times) {
        if (cases[original].timeNs()) {
            cases[original].medianNs = quantile(all, 0.5);
        }
    }
    auto all = std::exchange(cases, {});
    for (std::size_t place = 0; place < all.size(); ++place) {
        if (!merged[place]) {
            cases.push_back(std::move(all[place]));
        }
    }
    return trial;
}

ListedTrial withRepeatsMerged(const ListedTrial& trial, const SuiteLink& link) {
    using enum CaseOutcome;
    Trial outline{static_cast<const TrialHead&>(trial)};
    auto stated = trial.parameters.unpacked();
    stated.resize(trial.cases.size());
    for (std::size_t place = 0; place < stated.size(); ++place) {
        const ListedCase& item = trial.cases[place];
        outline.cases.push_back({.parameters = std::move(stated[place]),
                                 .checking = item.outcome == Skipped     ? Checking::Skipped
                                             : item.outcome == Unchecked ? Checking::Unchecked
                                                                         : Checking::Checked,
                                 .medianNs = item.timeNs > 0 ? std::optional(item.timeNs) : std::nullopt,
                                 .samplesNs = std::vector(item.timeNs > 0 ? 1 : 0, item.timeNs)});
    }
    auto merged = ListedTrial::of(withRepeatsMerged(std::move(outline), link));
    merged.throughputUnit = trial.throughputUnit;
    auto kept = merged.cases.begin();
    for (std::uint32_t place = 0; place < trial.cases.size(); ++place) {
        if (!std::ranges::binary_search(link.repeats, place, {},
                                        [](const auto& repeat) { return repeat.first; })) {
            const ListedCase& stored = trial.cases[place];
            kept->uuidHash = stored.uuidHash;
            *kept = stored.timeNs > 0 || stored.outcome == Skipped ? *kept : stored;
            ++kept;
        }
    }
    return merged;
}

} // namespace ks
