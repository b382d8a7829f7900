// The fuzz targets without a fuzzer: their seeds, a few damaged copies, and every input that once found a
// fault.
#include "tests/fuzz/targets.h"
#include "tests/support/fixtures.h"

#include <gmock/gmock.h>

namespace ks::test {

void PrintTo(const FuzzTarget& target, std::ostream* out) {
    *out << target.name;
}

namespace {

class Replay : public testing::TestWithParam<FuzzTarget> {};

TEST_P(Replay, SeedsAreGoodAndDamageIsSurvived) {
    const FuzzTarget& target = GetParam();
    for (const auto& seed : target.seeds()) {
        EXPECT_TRUE(target.run(seed)) << seed;
        for (std::size_t at = 1; at < seed.size(); at += seed.size() / 8 + 1) {
            EXPECT_NO_THROW(target.run(seed.substr(0, at))) << at;
            EXPECT_NO_THROW(target.run(std::string(seed).erase(at, 1))) << at;
        }
    }
    std::error_code none;
    for (const auto& file :
         std::filesystem::directory_iterator("tests/fuzz/found/" + std::string(target.name), none)) {
        EXPECT_NO_THROW(target.run(readFile(file))) << file;
    }
}

INSTANTIATE_TEST_SUITE_P(Fuzz, Replay, testing::ValuesIn(fuzzTargets().begin(), fuzzTargets().end()));

} // namespace
} // namespace ks::test
