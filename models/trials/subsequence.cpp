// Myers, "An O(ND) Difference Algorithm and Its Variations" (1986), in its form that takes linear space.
#include "models/trials/subsequence.h"

#include <algorithm>
#include <array>

namespace ks {
namespace {

using Items = std::span<const std::size_t>;
using Place = std::pair<std::size_t, std::size_t>;

/// A place that a shortest edit passes half way. Neither side is empty, and they differ at both ends.
Place middleOfEdit(Items before, Items after) {
    const auto width = std::ssize(before);
    const auto height = std::ssize(after);
    const auto at = [](std::ptrdiff_t index) { return static_cast<std::size_t>(index); };
    // How far into `before` each diagonal (x - y) has come: from the start, and from the end. -1 if not at
    // all.
    std::array<std::vector<std::ptrdiff_t>, 2> reach;
    reach.fill(std::vector<std::ptrdiff_t>(at(width + height + 3), -1));
    const auto slot = [&](std::ptrdiff_t diagonal) { return at(diagonal + height + 1); };
    for (std::ptrdiff_t edits = 0;; ++edits) {
        for (const bool back : {false, true}) {
            auto& mine = reach.at(back ? 1 : 0);
            const auto& other = reach.at(back ? 0 : 1);
            // Past an edge of the grid, the outermost diagonals turn inwards.
            for (auto diagonal = std::max(-edits, edits - 2 * height);
                 diagonal <= std::min(edits, 2 * width - edits); diagonal += 2) {
                const auto removing = mine[slot(diagonal - 1)];
                const auto adding = mine[slot(diagonal + 1)];
                auto x = std::min({std::max(removing + 1, adding), width, height + diagonal});
                while (x < width && x - diagonal < height &&
                       before[at(back ? width - 1 - x : x)] ==
                           after[at(back ? height - 1 - (x - diagonal) : x - diagonal)]) {
                    ++x;
                }
                mine[slot(diagonal)] = x;
                if (const auto met = other[slot(width - height - diagonal)]; met >= 0 && x + met >= width) {
                    return back ? Place(at(width - x), at(height - (x - diagonal)))
                                : Place(at(x), at(x - diagonal));
                }
            }
        }
    }
}

void addCommon(Items before, Items after, Place start, std::vector<Place>& common) {
    for (; !before.empty() && !after.empty() && before.front() == after.front();
         before = before.subspan(1), after = after.subspan(1)) {
        common.emplace_back(start.first++, start.second++);
    }
    const auto tail = static_cast<std::size_t>(
        std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin());
    before = before.first(before.size() - tail);
    after = after.first(after.size() - tail);
    if (!before.empty() && !after.empty()) {
        const auto [x, y] = middleOfEdit(before, after);
        addCommon(before.first(x), after.first(y), start, common);
        addCommon(before.subspan(x), after.subspan(y), {start.first + x, start.second + y}, common);
    }
    for (std::size_t i = 0; i < tail; ++i) {
        common.emplace_back(start.first + before.size() + i, start.second + after.size() + i);
    }
}

} // namespace

std::vector<std::pair<std::size_t, std::size_t>> commonSubsequence(std::span<const std::size_t> before,
                                                                   std::span<const std::size_t> after) {
    std::vector<Place> common;
    addCommon(before, after, {}, common);
    return common;
}

} // namespace ks
