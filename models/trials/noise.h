#pragma once

#include <cstdint>
#include <optional>

// How much a time would differ if it were measured again. All of it is of logarithms, so 0.01 is about 1%.
namespace ks {

struct TrialCase;

struct Noise {
    double perSample = 0; ///< The standard error of the time, times the root of `samples`.
    std::int64_t samples = 0;
};

/// Empty without a time, or with fewer than two samples.
std::optional<Noise> noiseOf(const TrialCase& item);

/// Of an estimate.
struct Uncertainty {
    double standardError = 0;
    double degreesOfFreedom = 0;

    /// What Student's t distribution leaves only `tail` of its mass above.
    double margin(double tail) const;
};

/// Of the ratio of two times.
Uncertainty uncertaintyOf(Noise first, Noise second);

/// About how many samples each of two times needs for a shift to exceed its margin. Empty if over 100,000.
std::optional<std::int64_t> samplesToShow(double shift, double noisePerSample, double tail);

} // namespace ks
