#pragma once

#include <bit>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

// Protobuf's wire format, in which Nsight Compute writes reports and the library keeps a trial's cases.
namespace ks::wire {

enum class Type : std::uint8_t { Varint = 0, Fixed64 = 1, Bytes = 2, Fixed32 = 5 };

/// The bytes end early, or are no protobuf.
struct Damaged : std::exception {};

/// What starts a field. `number` is an integer or an enumerator.
constexpr std::uint64_t keyOf(auto number, Type type) {
    return static_cast<std::uint64_t>(number) << 3U | static_cast<std::uint64_t>(type);
}

/// Throws Damaged for a key that no message has.
Type typeOf(std::uint64_t key);

/// `nextByte` throws when there is none.
std::uint64_t readVarint(auto nextByte) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const auto byte = static_cast<unsigned char>(nextByte());
        value |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    throw Damaged();
}

/// Goes through the fields of a message in memory.
class Reader {
public:
    explicit Reader(std::string_view message) : rest_(message) {}

    /// False at the end. Throws Damaged.
    bool next();
    /// Skips to the next field with that key.
    bool next(std::uint64_t key);

    std::uint64_t key() const { return key_; }
    std::uint64_t integer() const { return bits_; }
    std::int64_t zigzag() const { return static_cast<std::int64_t>((bits_ >> 1U) ^ (0 - (bits_ & 1U))); }
    double real() const { return std::bit_cast<double>(bits_); }
    float real32() const { return std::bit_cast<float>(static_cast<std::uint32_t>(bits_)); }
    std::string_view bytes() const { return bytes_; }
    std::string text() const { return std::string(bytes_); }

private:
    std::string_view take(std::uint64_t count);
    std::uint64_t varint();

    std::string_view rest_;
    std::uint64_t key_ = 0;
    std::uint64_t bits_ = 0;
    std::string_view bytes_;
};

/// Appends fields to a message.
class Writer {
public:
    explicit Writer(std::string& message) : message_(message) {}

    void integer(auto number, std::uint64_t value) { add(keyOf(number, Type::Varint), value); }
    void zigzag(auto number, std::int64_t value) {
        integer(number, static_cast<std::uint64_t>(value) << 1U ^ (value < 0 ? ~std::uint64_t{0} : 0));
    }
    void fixed32(auto number, std::uint32_t value) { add(keyOf(number, Type::Fixed32), value); }
    void real32(auto number, float value) { fixed32(number, std::bit_cast<std::uint32_t>(value)); }
    void real(auto number, double value) {
        add(keyOf(number, Type::Fixed64), std::bit_cast<std::uint64_t>(value));
    }
    void text(auto number, std::string_view value) {
        add(keyOf(number, Type::Bytes), value.size());
        message_ += value;
    }

private:
    void add(std::uint64_t key, std::uint64_t bits);
    void varint(std::uint64_t value);

    std::string& message_;
};

} // namespace ks::wire
