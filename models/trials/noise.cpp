#include "models/trials/noise.h"

#include "models/base/statistics.h"
#include "models/trials/trial.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>

namespace ks {
namespace {

/// From so many samples on, noise is told from those around the median. Outliers then don't hide a change,
/// and a time that flips between two values doesn't feign one.
constexpr std::int64_t manySamples = 10;
/// The standard error of a median over that of a mean, for normal noise.
constexpr double medianPenalty = 1.2533;
/// Timers have steps, so equal samples don't mean that there is no noise.
constexpr double leastNoise = 0.001;

double freedomOf(std::int64_t samples) {
    const auto count = static_cast<double>(samples);
    return samples < manySamples ? count - 1 : std::sqrt(count);
}

double noiseAmong(std::vector<double> logs) {
    const auto count = static_cast<double>(logs.size());
    if (std::ssize(logs) >= manySamples) {
        // These two quantiles lie two standard errors to each side of the median. The farther one counts.
        const double reach = 1 / std::sqrt(count);
        const double median = quantile(logs, 0.5);
        return std::max(quantile(logs, 0.5 + reach) - median, median - quantile(logs, 0.5 - reach)) / 2 /
               reach;
    }
    const double mean = std::reduce(logs.begin(), logs.end()) / count;
    std::ranges::transform(logs, logs.begin(), [&](double one) { return one - mean; });
    const double deviation =
        std::sqrt(std::inner_product(logs.begin(), logs.end(), logs.begin(), 0.0) / (count - 1));
    return logs.size() > 2 ? deviation * medianPenalty : deviation;
}

} // namespace

std::optional<Noise> noiseOf(const TrialCase& item) {
    const auto time = item.timeNs();
    if (time && item.samplesNs.size() > 1 && std::ranges::min(item.samplesNs) > 0) {
        std::vector<double> logs(item.samplesNs.size());
        std::ranges::transform(item.samplesNs, logs.begin(), [](double ns) { return std::log(ns); });
        return Noise{noiseAmong(logs), std::ssize(logs)};
    }
    const TimeSummary& summary = *item.summary;
    if (time && summary.count > 1 && summary.deviationNs >= 0.0) {
        return Noise{*summary.deviationNs / *time * (item.medianNs ? medianPenalty : 1), *summary.count};
    }
    if (const auto error = item.valueOf(quantities::standardError); time && error) {
        // GPU MODE's reply doesn't count its samples, of which there are at least three.
        return Noise{*error / *time * std::numbers::sqrt3, 3};
    }
    return std::nullopt;
}

double Uncertainty::margin(double tail) const {
    // A quantile takes microseconds, and a problem's versions ask for the same few a million times.
    thread_local std::map<std::pair<double, double>, double> known;
    const double freedom = std::clamp(std::floor(degreesOfFreedom + 1e-9), 1.0, 1000.0);
    const auto [entry, isNew] = known.try_emplace({freedom, tail});
    if (isNew) {
        entry->second =
            boost::math::quantile(boost::math::complement(boost::math::students_t(freedom), tail));
    }
    return entry->second * standardError;
}

Uncertainty uncertaintyOf(Noise first, Noise second) {
    double variance = 0;
    double welch = 0;
    double pooled = 0;
    double freedom = 0;
    double inverseCounts = 0;
    for (const auto& [perSample, samples] : {first, second}) {
        const double square = std::pow(std::max(perSample, leastNoise), 2);
        const auto count = static_cast<double>(samples);
        variance += square / count;
        welch += std::pow(square / count, 2) / freedomOf(samples);
        pooled += square * freedomOf(samples);
        freedom += freedomOf(samples);
        inverseCounts += 1 / count;
    }
    // Welch's test alone trusts two samples that happen to agree, even beside fifty that don't.
    return {std::sqrt(std::max(variance, pooled / freedom * inverseCounts)),
            first.samples == second.samples ? freedom : variance * variance / welch};
}

std::optional<std::int64_t> samplesToShow(double shift, double noisePerSample, double tail) {
    for (std::int64_t samples = 2; samples <= 100'000; samples += 1 + samples / 10) {
        const Noise noise{noisePerSample, samples};
        if (uncertaintyOf(noise, noise).margin(tail) < std::abs(shift)) {
            return samples;
        }
    }
    return std::nullopt;
}

} // namespace ks
