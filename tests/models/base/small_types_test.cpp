#include "models/base/canonical_json.h"
#include "models/base/shared.h"
#include "models/base/time.h"
#include "models/catalog/records/case_list.h"
#include "models/reports/sheets/number_sort.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <future>
#include <limits>
#include <random>

namespace ks::test {
namespace {

static_assert(sizeof(SharedText) == sizeof(void*) && sizeof(OptionalText) == sizeof(void*) &&
              sizeof(SharedOptional<double>) == sizeof(void*));

TEST(SharedText, KeepsTextsOfAnyLengthAfterTheirThreadAndNeighboursHaveGone) {
    const std::vector<std::size_t> lengths{0, 1, 511, 512, 513, 16'384, 65'534, 65'535, 65'536, 200'000};
    const auto textOf = [](std::size_t length) { return std::string(length, static_cast<char>(length % 7)); };
    const auto kept = std::async(std::launch::async, [&] {
                          std::vector<SharedText> all;
                          for (const auto length : lengths) {
                              const std::vector<SharedText> neighbours(2, SharedText(std::string(400, 'x')));
                              for (int i = 0; i < 50; ++i) {
                                  EXPECT_EQ(SharedText(std::string(300, 'y')).view().size(), 300U);
                              }
                              all.emplace_back(textOf(length));
                          }
                          return all;
                      }).get();
    for (std::size_t i = 0; i < lengths.size(); ++i) {
        EXPECT_TRUE(kept[i].view() == textOf(lengths[i])) << lengths[i];
    }
}

TEST(SharedOptional, ComparesAsAnOptionalDoes) {
    using Plain = std::optional<std::string>;
    const std::vector<Plain> values{std::nullopt, "", "a", "b"};
    for (const auto& a : values) {
        EXPECT_EQ(OptionalText(a).copy(), a);
        EXPECT_EQ(OptionalText(a) == "", a == "");
        for (const auto& b : values) {
            EXPECT_EQ(OptionalText(a) == OptionalText(b), a == b);
            EXPECT_EQ(a == OptionalText(b), a == b);
            EXPECT_EQ(a != OptionalText(b), a != b);
        }
    }
    EXPECT_TRUE(SharedOptional<double>(0.0).has_value());
    EXPECT_EQ(SharedOptional<double>().value_or(2), 2);
}

TEST(CaseList, GivesBackCasesWhoseAxesDiffer) {
    const std::vector<Axes> cases{
        {{"b", -1}, {"d", 0}}, {}, {{"a", maxSafeInteger}}, {{"c", 3}, {"d", 4}}, {}};
    const auto list = CaseList::of(cases);
    EXPECT_EQ(list.size(), 5U);
    EXPECT_EQ(list.all(), cases);
    EXPECT_EQ(list.at(3), cases[3]);
    EXPECT_EQ(CaseList::of(std::vector<Axes>(1)).all(), std::vector<Axes>(1));
}

TEST(CaseList, GrowsWithItsAxesAndNotWithCasesTimesNames) {
    std::vector<Axes> cases(2000);
    for (std::size_t i = 0; i < cases.size(); ++i) {
        cases[i] = {{"a" + std::to_string(i), 1}};
    }
    const auto list = CaseList::of(cases);
    EXPECT_LT(list.values.view().size(), 8 * cases.size());
    EXPECT_TRUE(list.all() == cases);
}

TEST(Instant, KeepsItsSpelling) {
    for (const char* text : {"2026-05-11T03:04Z", "2026-05-11T03:04:13Z", "2026-05-11T03:04:13.000Z",
                             "2026-05-11T03:04:13.098Z", "2026-05-11T03:04:13.1Z", "0001-01-01T00:00:00.001Z",
                             "1969-12-31T23:59:59.999Z", "2026-05-11T03:04:13.123456789Z"}) {
        EXPECT_EQ(Instant::parse(text).value().text(), text);
    }
}

TEST(CanonicalJson, FindsACharacterToEscapeAtEveryPlace) {
    for (std::size_t length = 1; length < 20; ++length) {
        for (std::size_t place = 0; place < length; ++place) {
            for (const char* part : {"\"", "\\", "\x1F", "\x01", " ", "!", "é"}) {
                const auto text = std::string(length, 'x').replace(place, 1, part);
                EXPECT_EQ(canonicalString(text), nlohmann::json(text).dump());
            }
        }
    }
}

TEST(NumberSort, AgreesWithAStableSort) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    std::vector<double> values{0.0, -0.0, 0.0, infinity, -infinity, 5e-324, -5e-324, 1e308};
    std::mt19937 random(1);
    for (int i = 0; i < 3000; ++i) {
        values.push_back((static_cast<double>(random() % 1000) - 500) / 7);
    }
    std::vector<NumberedItem> items;
    std::vector<std::size_t> expected;
    for (std::size_t i = 0; i < values.size(); ++i) {
        items.emplace_back(values[i], i);
        expected.push_back(i);
    }
    sortByNumber(items);
    std::ranges::stable_sort(expected, {}, [&](std::size_t i) { return values[i]; });
    EXPECT_TRUE(std::ranges::equal(items, expected, {}, &NumberedItem::item));
}

} // namespace
} // namespace ks::test
