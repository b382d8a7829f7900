#include "models/formats/tools/wire_stream.h"

namespace ks {

bool WireStream::atEnd() {
    chunk_ = chunk_.empty() ? source_.read() : chunk_;
    return chunk_.empty();
}

std::string_view WireStream::upTo(std::uint64_t bytes) {
    if (atEnd()) {
        throw wire::Damaged();
    }
    const auto part = chunk_.substr(0, bytes);
    chunk_.remove_prefix(part.size());
    position_ += part.size();
    return part;
}

void WireStream::skip(std::uint64_t bytes) {
    while (bytes > 0) {
        bytes -= upTo(bytes).size();
    }
}

std::string_view WireStream::take(std::uint64_t bytes) {
    if (bytes > maxDocumentBytes) {
        throw wire::Damaged();
    }
    for (taken_.clear(); taken_.size() < bytes;) {
        taken_ += upTo(bytes - taken_.size());
    }
    return taken_;
}

std::uint32_t WireStream::fixed32() {
    std::uint32_t value = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        value |= std::uint32_t{static_cast<unsigned char>(upTo(1).front())} << shift;
    }
    return value;
}

std::uint64_t WireStream::varint() {
    return wire::readVarint([this] { return upTo(1).front(); });
}

void WireStream::eachField(std::uint64_t length, const std::function<void(const Field&)>& read) {
    using enum wire::Type;
    const auto end = position_ + length;
    while (position_ < end) {
        const auto tag = varint();
        const auto type = wire::typeOf(tag);
        const Field field{tag >> 3U, type == Fixed64 ? 8 : type == Fixed32 ? 4 : varint(), type == Bytes};
        const auto size = type == Varint ? 0 : field.value;
        if (position_ > end || size > end - position_) {
            throw wire::Damaged();
        }
        const auto next = position_ + size;
        if (type == Varint || type == Bytes) {
            read(field);
        }
        skip(next - position_);
    }
}

} // namespace ks
