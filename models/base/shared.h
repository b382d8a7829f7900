#pragma once

#include "models/base/shared_text.h"

#include <atomic>
#include <optional>

// Values in the room of one pointer, for fields that most records repeat or lack.
namespace ks {

/// A value that never changes. Copies share it, on any thread.
template <class T>
class Shared {
public:
    Shared() = default;
    Shared(const T& value) : box_(new Box{value}) {}
    /// Takes no room for `T{}`.
    static Shared unlessBlank(const T& value) { return value == blank ? Shared() : Shared(value); }
    Shared(const Shared& other) noexcept : box_(other.box_) {
        if (!isNull()) {
            box_->users.fetch_add(1, std::memory_order_relaxed);
        }
    }
    Shared(Shared&& other) noexcept : box_(std::exchange(other.box_, nullptr)) {}
    Shared& operator=(Shared other) noexcept {
        std::swap(box_, other.box_);
        return *this;
    }
    ~Shared() {
        if (!isNull() && box_->users.fetch_sub(1, std::memory_order_acq_rel) == 1) {
            destroy(box_);
        }
    }

    /// Whether it was never given a value. It then reads as `T{}`.
    bool isNull() const { return box_ == nullptr; }
    const T& operator*() const { return isNull() ? blank : box_->value; }
    const T* operator->() const { return &**this; }
    operator const T&() const { return **this; }

    bool operator==(const Shared& other) const { return box_ == other.box_ || **this == *other; }
    bool operator==(const T& other) const { return **this == other; }

private:
    struct Box {
        T value;
        std::atomic<std::size_t> users = 1;
    };
    static inline const T blank{};

    // Out of line, GCC doesn't take the other users' reads for uses after this.
    [[gnu::noinline]] static void destroy(Box* box) { delete box; }

    Box* box_ = nullptr;
};

/// Reads like a const std::optional<T>, and converts to and from one.
template <class T>
class SharedOptional {
    static constexpr bool isText = std::same_as<T, std::string>;

public:
    using Holder = std::conditional_t<isText, SharedText, Shared<T>>;

    SharedOptional() = default;
    SharedOptional(std::nullopt_t /*nothing*/) {}
    SharedOptional(Holder value) : holder_(std::move(value)) {}
    SharedOptional(const T& value) : holder_(value) {}
    SharedOptional(const std::optional<T>& value) : holder_(value ? Holder(*value) : Holder()) {}

    bool has_value() const { return !holder_.isNull(); }
    explicit operator bool() const { return has_value(); }
    /// Without a value, this gives an empty text or `T{}`.
    const auto& operator*() const {
        if constexpr (isText) {
            return holder_;
        } else {
            return *holder_;
        }
    }
    const auto* operator->() const { return &**this; }
    T value_or(T fallback) const { return has_value() ? T(**this) : std::move(fallback); }
    std::optional<T> copy() const { return has_value() ? std::optional(T(**this)) : std::nullopt; }
    operator std::optional<T>() const { return copy(); }

    bool operator==(const SharedOptional& other) const {
        return has_value() == other.has_value() && holder_ == other.holder_;
    }
    bool operator==(const std::optional<T>& other) const { return other ? *this == *other : !has_value(); }
    template <std::convertible_to<std::conditional_t<isText, std::string_view, T>> Other>
    bool operator==(const Other& other) const {
        return has_value() && **this == other;
    }

private:
    Holder holder_;
};

using OptionalText = SharedOptional<std::string>;

} // namespace ks
