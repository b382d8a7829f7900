#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ks::test {

struct FuzzTarget {
    std::string_view name;
    std::function<std::vector<std::string>()> seeds;
    /// Says whether the input was taken as good. Throws if a promise of the product is broken.
    bool (*run)(std::string_view input);
};

std::span<const FuzzTarget> fuzzTargets();

} // namespace ks::test
