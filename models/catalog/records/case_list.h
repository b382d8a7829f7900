#pragma once

#include "models/base/axes.h"
#include "models/base/shared_text.h"

namespace ks {

/// The axes of a workload's cases, of which there is at least one, packed as a small table of text.
struct CaseList {
    SharedText names;  ///< Of all the cases' axes, sorted, with commas between.
    SharedText values; ///< A case to a line, in the order of the names. `2:64` skips two that it lacks.

    /// Each case's axes must be sorted by name.
    static CaseList of(std::span<const Axes> cases);

    std::size_t size() const;
    Axes at(std::size_t place) const;
    Axes front() const { return at(0); }
    std::vector<Axes> all() const;

    friend bool operator==(const CaseList&, const CaseList&) = default;
};

} // namespace ks
