#pragma once

#include <string>
#include <string_view>

namespace ks {

/// One GPU, however a driver, a harness or a catalog spells it. Scores, calibrations and comparisons all go
/// by this.
///
/// `NVIDIA B200 180GB HBM3e` is a `b200`, as its memory and socket only describe it. What changes the speed
/// stays: an `h100 pcie` is not an `h100`, and neither is a MIG slice.
class GpuId {
public:
    GpuId() = default;
    explicit GpuId(std::string_view name);

    /// Lower-case words, such as `h100 pcie`. Empty if the name was.
    const std::string& key() const { return key_; }
    friend auto operator<=>(const GpuId&, const GpuId&) = default;

private:
    std::string key_;
};

/// Whether both name a GPU, and the same one.
bool isSameGpu(std::string_view one, std::string_view other);

/// A name's words in lower case, without the maker's: `NVIDIA_H100-PCIe` gives `h100 pcie`.
std::string plainGpuName(std::string_view name);

} // namespace ks
