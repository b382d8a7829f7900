#pragma once

#include <span>

namespace ks {

/// Step n takes a library from schema n to n + 1, and an empty file has schema 0.
std::span<const char* const> migrations();

} // namespace ks
