#pragma once

#include "models/base/digest.h"
#include "models/base/time.h"

#include <optional>

namespace ks {

/// An implementation's source file, as KernelIndex's site gave it. It is text here, and is never run.
struct PublishedCode {
    Digest contentDigest;
    std::string content;
    std::optional<std::string> license;
    std::optional<std::string> attribution;
    Instant downloadedAt;
};

} // namespace ks
