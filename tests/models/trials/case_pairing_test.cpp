#include "models/trials/case_pairing.h"

#include <gmock/gmock.h>

namespace ks::test {
namespace {

using testing::ElementsAre;

auto paired(const std::vector<Parameters>& first, const std::vector<Parameters>& second,
            const std::array<std::vector<std::uint32_t>, 2>& uuids = {}) {
    const auto sideOf = [](const std::vector<Parameters>& all, const std::vector<std::uint32_t>& names) {
        std::vector<CaseToPair> side;
        side.reserve(all.size());
        for (const auto& parameters : all) {
            side.push_back({&parameters, names.empty() ? 0 : names[side.size()]});
        }
        return side;
    };
    return pairCases(sideOf(first, uuids[0]), sideOf(second, uuids[1]));
}

TEST(CasePairing, OrderAndLetterCaseOfNamesDoNotMatter) {
    EXPECT_THAT(paired({{{"m", 1}, {"N", 2}}, {{"m", 2}, {"N", 1}}, {{"m", 3}}, {}},
                       {{}, {{"n", 1}, {"M", 2}}, {{"n", 2}, {"M", 1}}}),
                ElementsAre(2, 1, std::nullopt, 0));
}

TEST(CasePairing, EitherSideMayStateMoreButAnEqualCaseComesFirst) {
    EXPECT_THAT(paired({{{"m", 1}}, {{"m", 2}, {"k", 9}}, {{"m", 1}, {"k", 9}}, {}},
                       {{{"m", 1}, {"k", 9}}, {{"m", 2}}, {{"m", 1}, {"k", 8}}, {{"m", 7}}}),
                ElementsAre(2, 1, 0, std::nullopt));
}

TEST(CasePairing, TwinsPairByUuidAndElseInOrder) {
    const std::vector<Parameters> twins(3, {{"m", 1}});
    EXPECT_THAT(paired(twins, twins, {{{1, 2, 3}, {3, 8, 9}}}), ElementsAre(1, 2, 0));
}

// Trying every pair would take this test many minutes.
TEST(CasePairing, FiftyThousandCasesPairThroughAConstantAxis) {
    std::vector<Parameters> first;
    std::vector<Parameters> second;
    for (int i = 0; i < 50'000; ++i) {
        first.push_back({{"k", 9}, {"m", i}});
        second.push_back({{"k", 9}, {"m", 74'999 - i}, {"n", 1}});
    }
    const auto partners = paired(first, second);
    EXPECT_EQ(std::ranges::count(partners, std::optional<std::size_t>()), 25'000);
    EXPECT_EQ(partners.back(), 25'000);
}

} // namespace
} // namespace ks::test
