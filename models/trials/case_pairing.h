#pragma once

#include "models/trials/parameters.h"

namespace ks {

struct CaseToPair {
    const Parameters* parameters = nullptr;
    std::uint32_t uuidHash = 0;
};

/// For each of `first`, the place of the same case in `second`. Its time is in step with the number of cases.
///
/// Harnesses differ in whether they list constant axes, so one case may state more than the other. Cases with
/// the same parameters are told apart by their uuids, and else pair in order.
std::vector<std::optional<std::size_t>> pairCases(std::span<const CaseToPair> first,
                                                  std::span<const CaseToPair> second);

} // namespace ks
