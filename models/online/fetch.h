#pragma once

#include "models/base/byte_source.h"

#include <chrono>

namespace ks {

struct FetchLimits {
    std::size_t maxBytes = mebibyte;
    /// How long the server may stay silent.
    std::chrono::milliseconds patience = std::chrono::seconds(30);
};

struct Fetched {
    std::string body;
    std::string address; ///< After any redirects.
};

struct FetchFailure {
    std::string message; ///< The cause and the remedy.
    std::optional<int> httpStatus;
    bool cancelled = false;
};

/// Gets a whole http or https document, and never follows a redirect from https to http. It blocks in an
/// event loop of its own, so the window calls it on a worker. Progress is a share of `maxBytes`.
Result<Fetched, FetchFailure> fetch(const std::string& address, const FetchLimits& limits,
                                    const Monitor& monitor = {});

} // namespace ks
