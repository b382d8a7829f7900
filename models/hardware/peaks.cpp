#include "models/hardware/peaks.h"

#include "models/hardware/gpu_identity.h"

#include <algorithm>

namespace ks {

std::optional<Roof> GpuPeaks::roofFor(Precision precision) const {
    // Single precision is never done in double.
    const Precision widest = std::max(precision, Precision::Fp32);
    for (const Precision candidate : allPrecisions) {
        if (const auto& peak = teraflops[static_cast<std::size_t>(candidate)];
            peak && candidate >= precision && candidate <= widest) {
            return Roof{candidate, *peak};
        }
    }
    return std::nullopt;
}

std::optional<std::string> GpuPeaks::fault() const {
    const auto isPeak = [](const std::optional<double>& value) {
        return !value || (*value >= 1e-3 && *value <= 1e7);
    };
    if (GpuId(name).key().empty()) {
        return "give the GPU's name, as its driver has it";
    }
    if (!isPeak(gigabytesPerSecond)) {
        return "give its memory bandwidth in GB/s, such as 3350";
    }
    if (!std::ranges::all_of(teraflops, isPeak)) {
        return "give each peak in TFLOP/s, such as 989";
    }
    if (!isPeak(cacheMebibytes) || multiprocessors.value_or(1) < 1) {
        return "the cache's size in MiB and the number of SMs must be above zero";
    }
    return std::nullopt;
}

std::span<const GpuPeaks> builtInPeaks() {
    constexpr std::nullopt_t none = std::nullopt;
    // GB/s; TFLOP/s in fp4, fp8, bf16, tf32, fp32 and fp64; MiB of cache; SMs or compute units.
    static const std::vector<GpuPeaks> peaks{
        {"B300", 8000, {15'000, 4500, 2250, 1100, 75, none}, none, none},
        {"GB200", 8000, {10'000, 5000, 2500, 1250, 80, 40}, 126, 152},
        {"B200", 8000, {9000, 4500, 2250, 1100, 80, 40}, 126, 148},
        {"H200", 4800, {none, 1979, 989, 495, 67, 67}, 60, 132},
        {"H200 NVL", 4800, {none, 1671, 835, 418, 60, 60}, 50, 132},
        {"H100", 3350, {none, 1979, 989, 495, 67, 67}, 50, 132},
        {"H100 NVL", 3900, {none, 1671, 835, 418, 60, 60}, 50, 132},
        {"H100 PCIe", 2000, {none, 1513, 756, 378, 51, 51}, 50, 114},
        {"H800", 3350, {none, 1979, 989, 495, 67, none}, 50, 132},
        {"A100", 2039, {none, none, 312, 156, 19.5, 19.5}, 40, 108},
        {"A100 PCIe", 1935, {none, none, 312, 156, 19.5, 19.5}, 40, 108},
        {"A100 40GB", 1555, {none, none, 312, 156, 19.5, 19.5}, 40, 108},
        {"A100 PCIe 40GB", 1555, {none, none, 312, 156, 19.5, 19.5}, 40, 108},
        {"A800", 2039, {none, none, 312, 156, 19.5, 19.5}, 40, 108},
        {"A10", 600, {none, none, 125, 62.5, 31.2, none}, 6, 72},
        {"L40S", 864, {none, 733, 362, 183, 91.6, none}, 96, 142},
        {"L4", 300, {none, 242, 121, 60, 30.3, none}, 48, 58},
        {"T4", 320, {none, none, 65, none, 8.1, none}, 4, 40},
        {"V100", 900, {none, none, 125, none, 15.7, 7.8}, 6, 80},
        {"RTX 5090", 1792, {1676, 419, 209.5, 104.8, 104.8, none}, 96, 170},
        {"RTX 4090", 1008, {none, 330, 165, 82.6, 82.6, none}, 72, 128},
        {"RTX 3090", 936, {none, none, 71, 35.6, 35.6, none}, 6, 82},
        {"MI355X", 8000, {10'000, 5000, 2500, 1250, 157, 78.6}, 256, 256},
        {"MI325X", 6000, {none, 2615, 1307, 654, 163, 163}, 256, 304},
        {"MI300X", 5300, {none, 2615, 1307, 654, 163, 163}, 256, 304},
    };
    return peaks;
}

const GpuPeaks* peaksOf(std::string_view gpu, std::span<const GpuPeaks> own) {
    const GpuId id(gpu);
    for (const auto list : {own, builtInPeaks()}) {
        const auto found =
            std::ranges::find(list, id, [](const GpuPeaks& peaks) { return GpuId(peaks.name); });
        if (found != list.end()) {
            return &*found;
        }
    }
    return nullptr;
}

} // namespace ks
