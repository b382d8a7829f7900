#pragma once

#include "models/base/digest.h"
#include "models/base/shared.h"

#include <vector>

namespace ks {

/// The values that one column has held so far, found by their bytes. It is one flat table, as a map's nodes
/// would lie between the values, and leave holes there when they go.
template <class Value>
class ValuePool {
public:
    /// `make` gives the value of new bytes.
    const Value& find(std::string_view bytes, const auto& make) {
        if (!last_.isNull() && bytesOf(last_) == bytes) {
            return last_;
        }
        if (2 * (count_ + 1) > slots_.size()) {
            grow();
        }
        const auto hash = std::hash<std::string_view>()(bytes);
        Slot& slot = slotOf(hash, [&](const Value& value) { return bytesOf(value) == bytes; });
        if (slot.value.isNull()) {
            slot = {hash, make()};
            ++count_;
        }
        return last_ = slot.value;
    }
    template <class Number>
        requires std::is_arithmetic_v<Number>
    const Value& find(Number number) {
        return find(bytesIn(number), [&] { return number; });
    }

private:
    struct Slot {
        std::size_t hash = 0;
        Value value;
    };

    static std::string_view bytesOf(const SharedText& text) { return text; }
    static std::string_view bytesOf(const Shared<Digest>& digest) { return bytesIn(digest->bytes); }
    template <class Number>
    static std::string_view bytesOf(const Shared<Number>& number) {
        return bytesIn(*number);
    }
    static std::string_view bytesIn(const auto& plain) {
        return {reinterpret_cast<const char*>(&plain), sizeof plain};
    }

    /// The slot that holds the wanted value, or else the free one where it belongs.
    Slot& slotOf(std::size_t hash, const auto& isWanted) {
        for (std::size_t place = hash;; ++place) {
            Slot& slot = slots_[place & (slots_.size() - 1)];
            if (slot.value.isNull() || (slot.hash == hash && isWanted(slot.value))) {
                return slot;
            }
        }
    }

    void grow() {
        for (auto& slot : std::exchange(slots_, std::vector<Slot>(slots_.empty() ? 16 : 2 * slots_.size()))) {
            if (!slot.value.isNull()) {
                Slot& free = slotOf(slot.hash, [](const Value& /*value*/) { return false; });
                free = std::move(slot);
            }
        }
    }

    std::vector<Slot> slots_;
    std::size_t count_ = 0;
    Value last_;
};

} // namespace ks
