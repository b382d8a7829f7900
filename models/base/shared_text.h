#pragma once

#include <fmt/format.h>

#include <compare>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

namespace ks {

/// A text that never changes, in the room of one pointer. Copies share their characters, on any thread.
/// A library holds millions, so they lie end to end in blocks, and a block goes with the last of its texts.
class SharedText {
public:
    SharedText() = default;
    SharedText(std::string_view text);
    SharedText(const std::string& text) : SharedText(std::string_view(text)) {}
    SharedText(const char* text) : SharedText(std::string_view(text)) {}
    SharedText(const SharedText& other) noexcept;
    SharedText(SharedText&& other) noexcept : characters_(std::exchange(other.characters_, nullptr)) {}
    SharedText& operator=(SharedText other) noexcept {
        std::swap(characters_, other.characters_);
        return *this;
    }
    ~SharedText() {
        if (!isNull()) {
            release();
        }
    }

    /// Whether it was never given a text. It then reads as an empty one.
    bool isNull() const { return characters_ == nullptr; }
    std::string_view view() const {
        if (isNull()) {
            return "";
        }
        std::uint16_t length = 0;
        std::memcpy(&length, characters_ - sizeof length, sizeof length);
        return {characters_, length != isLong ? length : longLength()};
    }
    std::string string() const { return std::string(view()); }

    bool empty() const { return view().empty(); }

    operator std::string_view() const { return view(); }
    operator std::string() const { return string(); }

    template <std::convertible_to<std::string_view> Other>
    bool operator==(const Other& other) const {
        return view() == std::string_view(other);
    }
    bool operator==(const SharedText& other) const {
        return characters_ == other.characters_ || view() == other.view();
    }
    std::strong_ordering operator<=>(const SharedText& other) const { return view() <=> other.view(); }

private:
    /// In place of the length of a text that has a block of its own.
    static constexpr std::uint16_t isLong = 0xFFFF;

    std::size_t longLength() const;
    void release() noexcept;

    const char* characters_ = nullptr;
};

} // namespace ks

template <>
struct fmt::formatter<ks::SharedText> : fmt::formatter<std::string_view> {
    auto format(const ks::SharedText& text, format_context& context) const {
        return formatter<std::string_view>::format(text.view(), context);
    }
};
