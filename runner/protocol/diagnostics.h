#pragma once

#include "models/base/problem.h"

#include <string_view>

namespace ks::runner {

/// A compiler's error or warning with its place: nvcc's `kernel.cu(2): error: …`, or GCC's `k.cpp:1:13:
/// error: …`.
std::optional<Problem> diagnosticIn(std::string_view line);
/// The line, if it is such an error or one that has no place, as the linker's and ptxas's have not.
std::optional<std::string> errorIn(std::string_view line);

/// If that error is nvcc's refusal of an architecture, what to do about it.
std::optional<std::string> unknownArchitectureIn(std::string_view error);

} // namespace ks::runner
