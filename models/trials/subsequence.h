#pragma once

#include <span>
#include <utility>
#include <vector>

namespace ks {

/// A longest common subsequence, as ascending pairs of places.
std::vector<std::pair<std::size_t, std::size_t>> commonSubsequence(std::span<const std::size_t> before,
                                                                   std::span<const std::size_t> after);

} // namespace ks
