#include "models/hardware/typed_peaks.h"

#include "models/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

constexpr std::size_t cachePlace = allPrecisions.size() + 1;

std::string textOf(const auto& figure) {
    return figure > 0 ? fmt::to_string(*figure) : "";
}

} // namespace

TypedPeaks TypedPeaks::of(const GpuPeaks& peaks) {
    TypedPeaks typed{peaks.name, {textOf(std::optional(peaks.gigabytesPerSecond))}};
    std::ranges::transform(peaks.teraflops, typed.figures.begin() + 1, textOf<std::optional<double>>);
    typed.figures[cachePlace] = textOf(peaks.cacheMebibytes);
    typed.figures.back() = textOf(peaks.multiprocessors);
    return typed;
}

Result<GpuPeaks> TypedPeaks::checked() const {
    const auto numberAt = [this](std::size_t place) { return parseNumber(trimmed(figures[place])); };
    GpuPeaks peaks{.name = std::string(trimmed(name)),
                   .gigabytesPerSecond = numberAt(0).value_or(0),
                   .cacheMebibytes = numberAt(cachePlace),
                   .multiprocessors = parseInteger(trimmed(figures.back()))};
    for (std::size_t i = 0; i < figures.size(); ++i) {
        const bool isRead =
            i + 1 < figures.size() ? numberAt(i).has_value() : peaks.multiprocessors.has_value();
        if (!isRead && !trimmed(figures[i]).empty()) {
            return Problem{
                .message = excerpt(figures[i]) +
                           " is not such a number. Write it without a unit or commas, as in 3350 or 82.6"};
        }
    }
    for (std::size_t i = 0; i < peaks.teraflops.size(); ++i) {
        peaks.teraflops[i] = numberAt(i + 1);
    }
    const auto fault = peaks.fault();
    return fault ? Result<GpuPeaks>(Problem{.message = *fault}) : peaks;
}

} // namespace ks
