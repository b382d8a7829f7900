#pragma once

#include <optional>
#include <span>
#include <vector>

namespace ks {

struct Interval {
    double low = 0;
    double high = 0;
};

/// Interpolates between the two nearest values. There must be one, and `share` is from 0 to 1.
double quantile(std::vector<double> values, double share);

/// Empty unless there are values, all above zero.
std::optional<double> geometricMean(std::span<const double> values);

} // namespace ks
