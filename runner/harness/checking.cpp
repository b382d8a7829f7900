#include "runner/harness/checking.h"

#include "models/base/text.h"
#include "runner/harness/chunks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace ks::runner {
namespace {

/// How many values have some fault, and where the first is.
struct Count {
    std::int64_t total = 0;
    std::size_t first = std::numeric_limits<std::size_t>::max();

    void add(const Count& other) {
        total += other.total;
        first = std::min(first, other.first);
    }
};

struct Tally {
    Count badReference;
    Count badOutput;
    Count mismatched;
    std::int64_t compared = 0;
    float maxAbsolute = 0;
    float maxRelative = 0;
    bool outputNonZero = false;
    bool referenceNonZero = false;

    void add(std::size_t index, float out, float ref, const Tolerance& tolerance) {
        const bool allowed = tolerance.allowNegativeInfinity && ref == -HUGE_VALF;
        if (!std::isfinite(ref) && !allowed) {
            badReference.add({1, index});
        } else if (allowed ? out != ref : !std::isfinite(out)) {
            badOutput.add({1, index});
        } else if (!allowed) {
            const auto atol = static_cast<float>(tolerance.atol);
            const float error = std::abs(out - ref);
            if (error > atol + static_cast<float>(tolerance.rtol) * std::abs(ref)) {
                mismatched.add({1, index});
            }
            ++compared;
            maxAbsolute = std::max(maxAbsolute, error);
            // As in sol-execbench, atol is the floor of the divisor.
            maxRelative =
                error > 0 ? std::max(maxRelative, error / std::max(std::abs(ref), atol)) : maxRelative;
            outputNonZero = outputNonZero || out != 0;
            referenceNonZero = referenceNonZero || ref != 0;
        }
    }

    void add(const Tally& other) {
        badReference.add(other.badReference);
        badOutput.add(other.badOutput);
        mismatched.add(other.mismatched);
        compared += other.compared;
        maxAbsolute = std::max(maxAbsolute, other.maxAbsolute);
        maxRelative = std::max(maxRelative, other.maxRelative);
        outputNonZero = outputNonZero || other.outputNonZero;
        referenceNonZero = referenceNonZero || other.referenceNonZero;
    }
};

/// `output[3, 17]`
std::string placeOf(const Tensor& tensor, std::size_t index) {
    const auto element =
        static_cast<std::int64_t>(index) * tensor.dtype->valueBits / tensor.dtype->elementBits;
    std::vector<std::string> indexes;
    indexes.reserve(tensor.shape.size());
    for (std::size_t axis = 0; axis < tensor.shape.size(); ++axis) {
        indexes.push_back(std::to_string(element / tensor.strides[axis] % tensor.shape[axis]));
    }
    return fmt::format("{}[{}]", tensor.name, joined(indexes, ", "));
}

} // namespace

Agreement agreementOf(const Tensor& tensor, const Bytes& output, const Bytes& reference,
                      const Tolerance& tolerance) {
    const auto at = [&](const Bytes& bytes, std::size_t index) {
        return static_cast<float>(tensor.dtype->valueAt(bytes.data(), index));
    };
    std::vector<Tally> ofChunk(chunksIn(tensor.values()));
    forEachChunk(tensor.values(), [&](std::size_t first, std::size_t end) {
        Tally part;
        for (auto index = first; index < end; ++index) {
            part.add(index, at(output, index), at(reference, index), tolerance);
        }
        ofChunk[first / chunkSize] = part;
    });
    Tally tally;
    for (const auto& part : ofChunk) {
        tally.add(part);
    }

    const auto example = [&](const Count& count) {
        const auto shown = [](float value) {
            return std::isnan(value) ? "NaN" : fmt::format("{:.6g}", value);
        };
        return fmt::format("{} is {}, and {} in the reference", placeOf(tensor, count.first),
                           shown(at(output, count.first)), shown(at(reference, count.first)));
    };
    if (tally.badReference.total > 0) {
        return {fmt::format("the reference gives NaN or infinity for {}, first for {}",
                            counted(tally.badReference.total, "value"),
                            placeOf(tensor, tally.badReference.first)),
                true};
    }
    if (tally.badOutput.total > 0) {
        return {fmt::format("NaN or infinity in {}: {}. What is never written stays NaN",
                            counted(tally.badOutput.total, "value"), example(tally.badOutput))};
    }
    const double ratio = tally.compared == 0 ? 1
                                             : static_cast<double>(tally.compared - tally.mismatched.total) /
                                                   static_cast<double>(tally.compared);
    Agreement agreement{
        .maxAbsoluteError = tally.maxAbsolute, .maxRelativeError = tally.maxRelative, .matchedRatio = ratio};
    if (tally.referenceNonZero && !tally.outputNonZero) {
        agreement.fault = tensor.name + " is all zeros, and the reference is not";
    } else if (ratio < tolerance.matchedRatio) {
        agreement.fault = fmt::format("{} of {} are out of tolerance, where {:g}% must match: {}",
                                      groupedDigits(tally.mismatched.total), counted(tally.compared, "value"),
                                      100 * tolerance.matchedRatio, example(tally.mismatched));
    } else if (tolerance.maxError && tally.maxAbsolute > *tolerance.maxError) {
        agreement.fault = fmt::format("the largest error in {} is {:g}, above the cap of {:g}", tensor.name,
                                      tally.maxAbsolute, *tolerance.maxError);
    }
    return agreement;
}

} // namespace ks::runner
