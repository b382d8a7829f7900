#pragma once

#include <string>
#include <string_view>

namespace ks {

/// The same for every spelling of one product: `NVIDIA_B200`, `NVIDIA B200` and `b200` give `b200`.
std::string gpuKey(std::string_view name);

/// Whether a device, as its driver names it, is a published product. The device's name may add its memory and
/// form factor: `NVIDIA H100 80GB HBM3` is an `H100`, but a GB200 is no B200, and neither is a MIG slice.
bool isProduct(std::string_view device, std::string_view product);

} // namespace ks
