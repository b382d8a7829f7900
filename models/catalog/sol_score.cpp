#include "models/catalog/sol_score.h"

#include <algorithm>
#include <cmath>

namespace ks {

std::optional<double> solScore(double timeNs, double baselineNs, double boundNs) {
    if (baselineNs <= boundNs) {
        return timeNs <= boundNs ? 1 : 0;
    }
    const double divisor = 1 + (timeNs - boundNs) / (baselineNs - boundNs);
    return divisor > 0 ? std::optional(1 / divisor) : std::nullopt;
}

std::optional<double> speedupToScore(std::span<const ScoredTime> cases, double target) {
    const auto reaches = [&](double speedup) {
        double sum = 0;
        for (const auto& item : cases) {
            // No case can beat its bound.
            sum += solScore(std::max(item.timeNs / speedup, item.boundNs), item.baselineNs, item.boundNs)
                       .value_or(1);
        }
        return sum / static_cast<double>(cases.size()) >= target;
    };
    double low = 1e-9;
    double high = 1e9;
    if (cases.empty() || !reaches(high)) {
        return std::nullopt;
    }
    for (int step = 0; step < 48; ++step) {
        const double middle = std::sqrt(low * high);
        (reaches(middle) ? high : low) = middle;
    }
    return high;
}

} // namespace ks
