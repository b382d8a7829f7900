#pragma once

#include "models/base/input.h"

#include <functional>
#include <memory>
#include <stdexcept>
#include <stop_token>

namespace ks {

inline constexpr std::size_t mebibyte = std::size_t{1024} * 1024;
inline constexpr std::size_t maxDocumentBytes = 64 * mebibyte;

/// Ends the reading of a whole file. readRecords() turns it into a problem.
struct UnreadableInput : std::runtime_error {
    explicit UnreadableInput(const std::string& message, std::optional<std::int64_t> at = {})
        : std::runtime_error(message), line(at) {}
    std::optional<std::int64_t> line;
};

/// Thrown when a stop is requested, and caught in the same place.
struct Cancelled : std::exception {};

struct Monitor {
    std::stop_token stop;
    std::function<void(double)> progress; ///< From 0 to 1, on any one thread at a time.
};

/// One stage of a stream of bytes.
class ByteSource {
public:
    virtual ~ByteSource() = default;

    /// The next bytes, valid until the next call; empty at the end.
    std::string_view read();
    /// At least `count` bytes unless the stream is shorter, without taking them.
    std::string_view peek(std::size_t count);
    /// Whether it waits on another program, as a pipe does.
    virtual bool mayStall() const { return false; }

private:
    virtual std::string_view produce() = 0;

    std::string peeked_;
    std::string handedOut_;
};

/// The input's bytes as they are stored.
std::unique_ptr<ByteSource> openBytes(const Input& input, const Monitor& monitor);

} // namespace ks
