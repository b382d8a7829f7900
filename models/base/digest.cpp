#include "models/base/digest.h"

namespace ks {
namespace {

constexpr std::string_view hexDigits = "0123456789abcdef";
constexpr std::uint8_t notHex = 0xFF;

constexpr auto hexValues = [] {
    std::array<std::uint8_t, 256> values{};
    values.fill(notHex);
    for (std::size_t i = 0; i < hexDigits.size(); ++i) {
        values[static_cast<unsigned char>(hexDigits[i])] = static_cast<std::uint8_t>(i);
    }
    return values;
}();

char hexDigitAt(const Digest& digest, std::size_t index) {
    const unsigned byte = digest.bytes[index / 2];
    return hexDigits[index % 2 == 0 ? byte >> 4U : byte & 0xFU];
}

std::string spelled(std::string_view prefix, const Digest& digest) {
    std::string text(prefix.size() + 2 * digest.bytes.size(), '0');
    char* next = text.data() + prefix.copy(text.data(), prefix.size());
    for (const unsigned byte : digest.bytes) {
        *next++ = hexDigits[byte >> 4U];
        *next++ = hexDigits[byte & 0xFU];
    }
    return text;
}

} // namespace

std::optional<Digest> Digest::parse(std::string_view text) {
    Digest digest;
    if (!text.starts_with(digestScheme) || text.size() != digestScheme.size() + 2 * digest.bytes.size()) {
        return std::nullopt;
    }
    text.remove_prefix(digestScheme.size());
    for (std::size_t i = 0; i < digest.bytes.size(); ++i) {
        const auto high = hexValues[static_cast<unsigned char>(text[2 * i])];
        const auto low = hexValues[static_cast<unsigned char>(text[2 * i + 1])];
        if (high == notHex || low == notHex) {
            return std::nullopt;
        }
        digest.bytes[i] = static_cast<std::uint8_t>(high * 16 + low);
    }
    return digest;
}

std::string Digest::hex() const {
    return spelled("", *this);
}

std::string Digest::text() const {
    return spelled(digestScheme, *this);
}

std::string Digest::brief() const {
    return hex().substr(0, 12);
}

bool Digest::startsWith(std::string_view hexPrefix) const {
    if (hexPrefix.size() > 2 * bytes.size()) {
        return false;
    }
    for (std::size_t i = 0; i < hexPrefix.size(); ++i) {
        if (hexPrefix[i] != hexDigitAt(*this, i)) {
            return false;
        }
    }
    return true;
}

} // namespace ks
