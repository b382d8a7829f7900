#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace ks {

inline constexpr std::string_view digestScheme = "sha256:";

/// A SHA-256 hash.
struct Digest {
    std::array<std::uint8_t, 32> bytes{};

    static Digest of(std::string_view content);
    /// From `sha256:` and 64 lower-case hex digits.
    static std::optional<Digest> parse(std::string_view text);

    std::string hex() const;
    /// With `sha256:`.
    std::string text() const;
    /// The first 12 hex digits.
    std::string brief() const;
    bool startsWith(std::string_view hexPrefix) const;

    friend auto operator<=>(const Digest&, const Digest&) = default;
};

} // namespace ks

template <>
struct std::hash<ks::Digest> {
    std::size_t operator()(const ks::Digest& digest) const noexcept {
        std::size_t value = 0;
        std::memcpy(&value, digest.bytes.data(), sizeof value);
        return value;
    }
};
