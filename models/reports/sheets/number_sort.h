#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace ks {

/// An item, with a whole number that sorts as its value does.
struct NumberedItem {
    NumberedItem() = default;
    NumberedItem(double value, std::size_t which);

    std::uint64_t key = 0;
    std::size_t item = 0;
};

/// Ascending and stable. It is a radix sort, which for a long table is several times quicker than comparing.
void sortByNumber(std::vector<NumberedItem>& items);

} // namespace ks
