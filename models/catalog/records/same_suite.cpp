#include "models/catalog/records/same_suite.h"

#include "models/base/text.h"

#include <algorithm>

namespace ks {
namespace {

bool haveSameLines(std::string_view a, std::string_view b) {
    return std::ranges::is_permutation(split(a, "\n"), split(b, "\n"));
}

} // namespace

std::optional<std::vector<std::size_t>> sameCases(const DefinedSuite& a, const DefinedSuite& b) {
    if (a.suite->correctness != b.suite->correctness || a.operation->constants != b.operation->constants ||
        !haveSameLines(a.operation->signature.dtypes, b.operation->signature.dtypes) ||
        !haveSameLines(a.operation->signature.shapes, b.operation->signature.shapes)) {
        return std::nullopt;
    }
    const auto cases = a.suite->cases.all();
    std::vector<std::optional<Axes>> unmatched(cases.begin(), cases.end());
    std::vector<std::size_t> places;
    for (const auto& axes : b.suite->cases.all()) {
        const auto found = std::find(unmatched.begin(), unmatched.end(), axes);
        if (found == unmatched.end()) {
            return std::nullopt;
        }
        found->reset();
        places.push_back(static_cast<std::size_t>(found - unmatched.begin()));
    }
    return places.size() == cases.size() ? std::optional(places) : std::nullopt;
}

} // namespace ks
