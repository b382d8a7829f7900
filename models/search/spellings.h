#pragma once

#include <optional>
#include <string>
#include <string_view>

// The many names of one dtype, shape, layout or architecture. Each function takes lower-case text.
namespace ks {

/// Whether `text`, in any letter case, holds `part`.
bool mentions(std::string_view text, std::string_view part);

/// `torch.bfloat16` gives `bf16`, and `float4_e2m1fn_x2` gives `fp4_e2m1_x2`.
std::string usualDtype(std::string_view name);
/// Whether a usual name is `wanted`, or of that family.
bool isOfDtype(std::string_view dtype, std::string_view wanted);
bool isKnownDtype(std::string_view usualName);

/// `[2048, 4096]` and `2048x4096` give `2048,4096`. Empty for what is no shape.
std::optional<std::string> usualShape(std::string_view text);
std::string usualLayout(std::string_view name);

/// `sm100` and `sm_100a` give `sm_100`.
std::string usualArchitecture(std::string_view name);
std::optional<std::string_view> architectureOf(std::string_view product);
/// Whole words: `b200` is not GB200.
bool hasWords(std::string_view product, std::string_view words);

bool isPermissiveLicense(std::string_view spdx);

} // namespace ks
