#include "models/trials/gate.h"

#include <algorithm>

namespace ks {
namespace {

using enum Finding;

/// One cold run among a few repeats makes the noise look vast. It must not excuse everything.
constexpr double neverNoise = 1.5;

Finding speedOf(const Shift& shift, double limit) {
    // Exactly at the limit passes, whatever rounding has made of it.
    if (!(shift.ratio > 1 + limit + 1e-12)) {
        return Fine;
    }
    return shift.slowdownMayBeNoise && shift.ratio < neverNoise ? SlowWithinNoise : TooSlow;
}

Finding findingOf(const TrialChange& change, const CaseChange& item, double limit) {
    const ListedCase absent{0, CaseOutcome::Skipped};
    const ListedCase& before = item.first ? change.first->cases[*item.first] : absent;
    const ListedCase& after = item.second ? change.second->cases[*item.second] : absent;
    if (after.outcome == CaseOutcome::Failed) {
        return before.outcome == CaseOutcome::Failed ? StillFails : NewlyFails;
    }
    if ((after.outcome == CaseOutcome::Skipped && before.outcome != CaseOutcome::Skipped) ||
        (after.timeNs <= 0 && before.timeNs > 0) || (!after.measured() && before.measured())) {
        return Missing;
    }
    return speedOf(item, limit);
}

} // namespace

std::int64_t GateResult::count(Finding finding) const {
    return std::ranges::count(cases, finding);
}

GateResult applyGate(const TrialChange& change, GateLimits limits) {
    GateResult result{.limits = limits, .overall = speedOf(change.overall, limits.slowdown)};
    result.cases.reserve(change.cases.size());
    for (const auto& item : change.cases) {
        result.cases.push_back(findingOf(change, item, limits.caseSlowdown));
    }
    if (!change.differs.empty() || (!change.overall.ratio && result.count(NewlyFails) == 0)) {
        result.outcome = GateOutcome::NotComparable;
    } else if (failsGate(result.overall) || std::ranges::any_of(result.cases, failsGate)) {
        result.outcome = GateOutcome::Regressed;
    }
    return result;
}

} // namespace ks
