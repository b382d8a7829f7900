#include "runner/harness/checking.h"

#include "models/base/text.h"

#include <fmt/format.h>

namespace ks::runner {
namespace {

/// `output[3, 17]`
std::string placeOf(const Tensor& tensor, std::size_t index) {
    const auto element =
        static_cast<std::int64_t>(index) * tensor.dtype->format.width / tensor.dtype->elementBits;
    std::vector<std::string> indexes;
    indexes.reserve(tensor.shape.size());
    for (std::size_t axis = 0; axis < tensor.shape.size(); ++axis) {
        indexes.push_back(std::to_string(element / tensor.strides[axis] % tensor.shape[axis]));
    }
    return fmt::format("{}[{}]", tensor.name, joined(indexes, ", "));
}

std::string exampleOf(const Tensor& tensor, const Faults& faults) {
    const auto shown = [](float value) { return std::isnan(value) ? "NaN" : fmt::format("{:.6g}", value); };
    return fmt::format("{} is {}, and {} in the reference", placeOf(tensor, faults.first),
                       shown(faults.output), shown(faults.reference));
}

} // namespace

Comparing comparingOf(const Tensor& tensor, const std::byte* output, const std::byte* reference,
                      const Tolerance& tolerance) {
    return {output,
            reference,
            tensor.dtype->format,
            tensor.values(),
            static_cast<float>(tolerance.atol),
            static_cast<float>(tolerance.rtol),
            tolerance.allowNegativeInfinity};
}

Agreement agreementOf(const Tensor& tensor, const Tally& tally, const Tolerance& tolerance) {
    if (tally.badReference.count > 0) {
        return {fmt::format("the reference gives NaN or infinity for {}, first for {}",
                            counted(tally.badReference.count, "value"),
                            placeOf(tensor, tally.badReference.first)),
                true};
    }
    if (tally.badOutput.count > 0) {
        return {fmt::format("NaN or infinity in {}: {}", counted(tally.badOutput.count, "value"),
                            exampleOf(tensor, tally.badOutput))};
    }
    const double ratio = tally.compared == 0 ? 1
                                             : static_cast<double>(tally.compared - tally.mismatched.count) /
                                                   static_cast<double>(tally.compared);
    Agreement agreement{
        .maxAbsoluteError = tally.maxAbsolute, .maxRelativeError = tally.maxRelative, .matchedRatio = ratio};
    if (tally.referenceNonZero && !tally.outputNonZero) {
        agreement.fault = tensor.name + " is all zeros, and the reference is not";
    } else if (ratio < tolerance.matchedRatio) {
        agreement.fault = fmt::format("{} of {} are out of tolerance, where {:g}% must match: {}",
                                      groupedDigits(tally.mismatched.count), counted(tally.compared, "value"),
                                      100 * tolerance.matchedRatio, exampleOf(tensor, tally.mismatched));
    } else if (tolerance.maxError && agreement.maxAbsoluteError > tolerance.maxError) {
        agreement.fault = fmt::format("the largest error in {} is {:g}, above the cap of {:g}", tensor.name,
                                      tally.maxAbsolute, *tolerance.maxError);
    }
    return agreement;
}

} // namespace ks::runner
