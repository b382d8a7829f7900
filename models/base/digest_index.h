#pragma once

#include "models/base/digest.h"

#include <bit>
#include <vector>

namespace ks {

/// Finds items by their digest. Digests are spread evenly already, so one flat table of slots does, at a
/// fraction of the time and memory of a map with a node for each.
template <class T>
class DigestIndex {
public:
    explicit DigestIndex(const std::vector<T>& items)
        : items_(items.data()), slots_(std::bit_ceil(items.size() * 2 + 1)) {
        for (std::uint32_t number = 0; const auto& item : items) {
            slots_[placeOf(item.digest)] = {tagOf(item.digest), ++number};
        }
    }

    /// Null if there is none.
    const T* operator[](const Digest& digest) const {
        const Slot& slot = slots_[placeOf(digest)];
        return slot.number != 0 ? items_ + (slot.number - 1) : nullptr;
    }

private:
    struct Slot {
        std::uint32_t tag = 0;
        std::uint32_t number = 0; ///< From 1.
    };

    static std::uint32_t tagOf(const Digest& digest) {
        return static_cast<std::uint32_t>(std::hash<Digest>()(digest) >> 32U);
    }

    std::size_t placeOf(const Digest& digest) const {
        for (std::size_t place = std::hash<Digest>()(digest);; ++place) {
            place &= slots_.size() - 1;
            const Slot& slot = slots_[place];
            if (slot.number == 0 || (slot.tag == tagOf(digest) && items_[slot.number - 1].digest == digest)) {
                return place;
            }
        }
    }

    const T* items_;
    std::vector<Slot> slots_;
};

} // namespace ks
