#include "models/reports/sheets/number_sort.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace ks {

NumberedItem::NumberedItem(double value, std::size_t which)
    : key(std::bit_cast<std::uint64_t>(value + 0.0)), item(which) { // Adding 0 turns -0 into 0.
    constexpr auto sign = std::uint64_t{1} << 63U;
    key = (key & sign) != 0 ? ~key : key | sign;
}

void sortByNumber(std::vector<NumberedItem>& items) {
    constexpr unsigned digitBits = 11;
    constexpr std::uint64_t digitMask = (1U << digitBits) - 1;
    std::uint64_t varying = 0;
    for (const auto& entry : items) {
        varying |= entry.key ^ items.front().key;
    }
    std::vector<NumberedItem> sorted(items.size());
    while (varying != 0) {
        const int shift = std::countr_zero(varying);
        varying &= ~(digitMask << shift);
        std::array<std::size_t, digitMask + 1> places{};
        for (const auto& entry : items) {
            ++places[entry.key >> shift & digitMask];
        }
        std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
        for (const auto& entry : items) {
            sorted[places[entry.key >> shift & digitMask]++] = entry;
        }
        items.swap(sorted);
    }
}

} // namespace ks
