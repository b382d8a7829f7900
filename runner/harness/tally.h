#pragma once

#include "runner/protocol/value_format.h"

// Comparing an output with the reference's, on the GPU. Values are taken as float32.
namespace ks::runner {

/// How many values have some fault, and the first of them.
struct Faults {
    std::int64_t count = 0;
    std::size_t first = SIZE_MAX;
    float output = 0;
    float reference = 0;

    KS_ANYWHERE void add(const Faults& other) {
        const std::int64_t total = count + other.count;
        *this = other.first < first ? other : *this;
        count = total;
    }
};

struct Tally {
    Faults badReference;
    Faults badOutput;
    Faults mismatched;
    std::int64_t compared = 0;
    float maxAbsolute = 0;
    float maxRelative = 0;
    bool outputNonZero = false;
    bool referenceNonZero = false;

    void add(const Tally& other) {
        badReference.add(other.badReference);
        badOutput.add(other.badOutput);
        mismatched.add(other.mismatched);
        compared += other.compared;
        maxAbsolute = fmaxf(maxAbsolute, other.maxAbsolute);
        maxRelative = fmaxf(maxRelative, other.maxRelative);
        outputNonZero = outputNonZero || other.outputNonZero;
        referenceNonZero = referenceNonZero || other.referenceNonZero;
    }
};

struct Comparing {
    const std::byte* output = nullptr;
    const std::byte* reference = nullptr;
    ValueFormat format;
    std::size_t values = 0;
    float atol = 0;
    float rtol = 0;
    bool allowNegativeInfinity = false;

    KS_ANYWHERE static bool isFinite(float value) { return fabsf(value) <= FLT_MAX; }

    KS_ANYWHERE Tally tallyShare(std::size_t worker, std::size_t workers) const {
        Tally tally;
        for (std::size_t index = worker; index < values; index += workers) {
            const auto out = static_cast<float>(format.valueAt(output, index));
            const auto ref = static_cast<float>(format.valueAt(reference, index));
            const bool allowed = allowNegativeInfinity && ref < -FLT_MAX;
            if (!isFinite(ref) && !allowed) {
                tally.badReference.add({1, index, out, ref});
            } else if (allowed ? out != ref : !isFinite(out)) {
                tally.badOutput.add({1, index, out, ref});
            } else if (!allowed) {
                const float error = fabsf(out - ref);
                if (error > atol + rtol * fabsf(ref)) {
                    tally.mismatched.add({1, index, out, ref});
                }
                ++tally.compared;
                tally.maxAbsolute = fmaxf(tally.maxAbsolute, error);
                // As in sol-execbench, atol is the floor of the divisor.
                tally.maxRelative = fmaxf(tally.maxRelative, error > 0 ? error / fmaxf(fabsf(ref), atol) : 0);
                tally.outputNonZero = tally.outputNonZero || out != 0;
                tally.referenceNonZero = tally.referenceNonZero || ref != 0;
            }
        }
        return tally;
    }
};

} // namespace ks::runner
