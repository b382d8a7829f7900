#pragma once

#include "models/hardware/precision.h"

#include <string>

namespace ks {

/// What the user says of the work of an operation's cases, as arithmetic on its axes. Each part takes the
/// place of our own estimate.
struct OwnFormulas {
    std::string operation; ///< In lower case.
    std::optional<std::string> bytes;
    std::optional<std::string> flops;
    std::optional<Precision> precision;

    bool empty() const { return !bytes && !flops && !precision; }

    friend bool operator==(const OwnFormulas&, const OwnFormulas&) = default;
};

} // namespace ks
