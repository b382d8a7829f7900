#include "models/base/statistics.h"

#include <algorithm>
#include <cmath>

namespace ks {

double quantile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    const double place = share * static_cast<double>(values.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(values.at(below), values.at(std::min(below + 1, values.size() - 1)),
                     place - std::floor(place));
}

std::optional<double> geometricMean(std::span<const double> values) {
    if (values.empty() || std::ranges::min(values) <= 0) {
        return std::nullopt;
    }
    // Relative to one of them, so that equal values give exactly that value.
    double sum = 0;
    for (const double value : values) {
        sum += std::log(value) - std::log(values.front());
    }
    return values.front() * std::exp(sum / static_cast<double>(values.size()));
}

} // namespace ks
