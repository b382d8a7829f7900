#include "models/trials/subsequence.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

namespace ks {
namespace {

using Numbers = std::vector<std::size_t>;

std::size_t lengthByTable(const Numbers& before, const Numbers& after) {
    std::vector table(before.size() + 1, Numbers(after.size() + 1));
    for (std::size_t x = 0; x < before.size(); ++x) {
        for (std::size_t y = 0; y < after.size(); ++y) {
            table[x + 1][y + 1] =
                before[x] == after[y] ? table[x][y] + 1 : std::max(table[x][y + 1], table[x + 1][y]);
        }
    }
    return table.back().back();
}

TEST(Subsequence, IsCommonAscendingAndAsLongAsTheTableFinds) {
    std::mt19937 random(1);
    for (int round = 0; round < 20'000; ++round) {
        const auto kinds = 1 + random() % 12;
        Numbers before(random() % 25);
        Numbers after(random() % 25);
        std::ranges::generate(before, [&] { return random() % kinds; });
        std::ranges::generate(after, [&] { return random() % kinds; });
        const auto common = commonSubsequence(before, after);
        ASSERT_EQ(common.size(), lengthByTable(before, after)) << round;
        for (std::size_t i = 0; i < common.size(); ++i) {
            ASSERT_EQ(before.at(common[i].first), after.at(common[i].second)) << round;
            ASSERT_TRUE(i == 0 ||
                        (common[i - 1].first < common[i].first && common[i - 1].second < common[i].second));
        }
    }
}

TEST(Subsequence, OfAMillionLinesWithAFewMovedIsFoundAtOnce) {
    Numbers before(1'000'000);
    std::iota(before.begin(), before.end(), 0);
    auto after = before;
    std::swap(after[5], after[999'000]);
    EXPECT_EQ(commonSubsequence(before, after).size(), before.size() - 2);
}

} // namespace
} // namespace ks
