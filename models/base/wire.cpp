#include "models/base/wire.h"

#include <array>

namespace ks::wire {

static_assert(std::endian::native == std::endian::little, "Fixed-size fields are copied as they stand");

Type typeOf(std::uint64_t key) {
    const auto type = static_cast<Type>(key & 7U);
    return key >= 8 && (type <= Type::Bytes || type == Type::Fixed32) ? type : throw Damaged();
}

std::string_view Reader::take(std::uint64_t count) {
    if (count > rest_.size()) {
        throw Damaged();
    }
    const auto taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
}

std::uint64_t Reader::varint() {
    return readVarint([this] { return take(1).front(); });
}

bool Reader::next() {
    if (rest_.empty()) {
        return false;
    }
    key_ = varint();
    const Type type = typeOf(key_);
    if (type == Type::Varint) {
        bits_ = varint();
    } else if (type == Type::Bytes) {
        bytes_ = take(varint());
    } else {
        std::array<char, 8> fixed{};
        take(type == Type::Fixed64 ? 8 : 4).copy(fixed.data(), fixed.size());
        bits_ = std::bit_cast<std::uint64_t>(fixed);
    }
    return true;
}

bool Reader::next(std::uint64_t key) {
    while (next()) {
        if (key_ == key) {
            return true;
        }
    }
    return false;
}

void Writer::varint(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) {
        message_ += static_cast<char>(value | 0x80U);
    }
    message_ += static_cast<char>(value);
}

void Writer::add(std::uint64_t key, std::uint64_t bits) {
    varint(key);
    if (const Type type = typeOf(key); type == Type::Varint || type == Type::Bytes) {
        varint(bits);
    } else {
        message_.append(std::bit_cast<std::array<char, 8>>(bits).data(), type == Type::Fixed64 ? 8 : 4);
    }
}

} // namespace ks::wire
