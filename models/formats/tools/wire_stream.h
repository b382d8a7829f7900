#pragma once

#include "models/base/byte_source.h"
#include "models/base/wire.h"

namespace ks {

/// Protobuf's wire format as a stream. wire::Reader needs a whole message in memory, and a report's may hold
/// hundreds of megabytes of compiled code between the fields that are wanted. Throws wire::Damaged.
class WireStream {
public:
    explicit WireStream(ByteSource& source) : source_(source) {}

    bool atEnd();
    std::uint64_t position() const { return position_; }
    /// Little-endian.
    std::uint32_t fixed32();
    void skip(std::uint64_t bytes);
    /// Valid until the next call. More than maxDocumentBytes count as damage.
    std::string_view take(std::uint64_t bytes);

    struct Field {
        std::uint64_t number = 0;
        std::uint64_t value = 0; ///< A varint, or else the length of what follows.
        bool hasBytes = false;
    };
    /// Goes through a message of that length. Whatever `read` leaves of a field's bytes is skipped.
    void eachField(std::uint64_t length, const std::function<void(const Field&)>& read);

private:
    std::uint64_t varint();
    std::string_view upTo(std::uint64_t bytes);

    ByteSource& source_;
    std::string_view chunk_;
    std::uint64_t position_ = 0;
    std::string taken_;
};

} // namespace ks
