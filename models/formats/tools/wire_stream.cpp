#include "models/formats/tools/wire_stream.h"

namespace ks {

bool WireStream::atEnd() {
    chunk_ = chunk_.empty() ? source_.read() : chunk_;
    return chunk_.empty();
}

std::string_view WireStream::upTo(std::uint64_t bytes) {
    if (atEnd()) {
        throw Damaged();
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
        throw Damaged();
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
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const auto byte = static_cast<unsigned char>(upTo(1).front());
        value |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    throw Damaged();
}

void WireStream::eachField(std::uint64_t length, const std::function<void(const Field&)>& read) {
    enum WireType : std::uint8_t { Varint = 0, Fixed64 = 1, Bytes = 2, Fixed32 = 5 };
    const auto end = position_ + length;
    while (position_ < end) {
        const auto tag = varint();
        const auto type = tag & 7U;
        if (tag < 8 || (type > Bytes && type != Fixed32)) {
            throw Damaged();
        }
        const Field field{tag >> 3U, type == Fixed64 ? 8 : type == Fixed32 ? 4 : varint(), type == Bytes};
        const auto size = type == Varint ? 0 : field.value;
        if (position_ > end || size > end - position_) {
            throw Damaged();
        }
        const auto next = position_ + size;
        if (type == Varint || type == Bytes) {
            read(field);
        }
        skip(next - position_);
    }
}

} // namespace ks
