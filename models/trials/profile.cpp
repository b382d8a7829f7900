#include "models/trials/profile.h"

#include "models/base/text.h"
#include "models/trials/tools.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace ks {
namespace {

/// From 0 to 1. A share of a peak moves by its points, so that 0.01% to 0.03% doesn't bury 20% to 60%.
double sizeOf(const CounterChange& change) {
    const double a = change.first->value;
    const double b = change.second->value;
    return a == b ? 0
                  : std::abs(b - a) /
                        std::max({std::abs(a), std::abs(b), change.second->unit == "%" ? 100. : 1.});
}

} // namespace

bool isProfile(const TrialHead& trial) {
    return trial.harness == tools::nsightCompute;
}

Launch longestLaunch(const TrialPtr& profile) {
    const auto& cases = profile->cases;
    return {profile, static_cast<std::size_t>(std::ranges::max_element(cases, {}, &TrialCase::timeNs) -
                                              cases.begin())};
}

std::vector<Advice> adviceByGain(const TrialCase& launch) {
    auto advice = launch.remarks->advice;
    std::ranges::stable_sort(advice, std::greater(), [](const Advice& one) {
        return std::tuple(one.gainPercent && !one.gainIsLocal, one.gainPercent, one.kind);
    });
    return advice;
}

std::optional<double> CounterChange::ratio() const {
    const double quotient = first != nullptr && second != nullptr ? second->value / first->value : NAN;
    return std::isfinite(quotient) ? std::optional(quotient) : std::nullopt;
}

std::vector<CounterChange> counterChanges(const TrialCase& first, const TrialCase& second) {
    std::vector<CounterChange> changes;
    // The details layout of CSV has only labels, and the raw one only names.
    std::unordered_map<std::string_view, std::size_t> places;
    for (const auto& counter : first.metrics) {
        places.try_emplace(counter.name, changes.size());
        if (!counter.label.empty()) {
            places.try_emplace(counter.label, changes.size());
        }
        changes.push_back({&counter});
    }
    for (const auto& counter : second.metrics) {
        auto found = places.find(counter.name);
        found = found != places.end() ? found : places.find(counter.label);
        if (found != places.end() && changes[found->second].second == nullptr) {
            changes[found->second].second = &counter;
        } else {
            changes.push_back({nullptr, &counter});
        }
    }
    std::ranges::stable_sort(changes, std::greater(), [](const CounterChange& change) {
        return change.first != nullptr && change.second != nullptr ? sizeOf(change) : -1;
    });
    return changes;
}

bool matchesWords(const Metric& counter, std::string_view words) {
    const auto text = lowered(joined({counter.name, counter.label}, " "));
    return std::ranges::all_of(split(words, " "),
                               [&](std::string_view word) { return contains(text, lowered(word)); });
}

std::string caseKeyOf(const TrialCase& item) {
    return item.uuid.value_or("") + ' ' + identityOf(item.parameters);
}

} // namespace ks
