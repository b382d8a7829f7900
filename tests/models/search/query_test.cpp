#include "models/search/query.h"
#include "models/search/run_name.h"
#include "tests/support/fixtures.h"

#include <gmock/gmock.h>

namespace ks::test {
namespace {

using testing::HasSubstr;

const std::vector<Entry> entries{
    {"Équipe Ant", 1005, 0.9},
    {"Team Bee", 2000, 0.5},
    {.author = "Team Cat",
     .operation = "soft_max",
     .stack = "v1",
     .gpu = "Toy GT100",
     .source = "other-board"},
    {.author = "Team Dog", .spec = {{"status", "timeout"}, {"timing", nullptr}}},
};

TEST(Query, SelectsRuns) {
    const Shelf shelf(entries);
    const std::map<std::string, std::string> cases{{"", "ABCD"},
                                                   {"GEMM", "ABD"},
                                                   {"gemm bee", "B"},
                                                   {"ÉQUIPE", "A"},
                                                   {"\"team c\"", "C"},
                                                   {"-team", "A"},
                                                   {"bee,cat", "BC"},
                                                   {"gpu:t100", "ABD"},
                                                   {"t100", "ABD"},
                                                   {"GPU=gt100", "C"},
                                                   {"from:other-board", "C"},
                                                   {"stack:1", "C"},
                                                   {"stack:v1,v2", "ABCD"},
                                                   {"is:contested", "AB"},
                                                   {"-is:contested", "CD"},
                                                   {"status:failed", "D"},
                                                   {"op:soft_max", "C"},
                                                   {"author:\"team d\"", "D"},
                                                   {"sol>=0.9", "A"},
                                                   {"latency<=1.005us", "AC"},
                                                   {"latency<1.005us", "C"},
                                                   {"rank:2", "B"},
                                                   {entries[1].digest().text(), "B"},
                                                   {"https://kernelindex.com/runs/" + entries[2].id(), "C"},
                                                   {"group:" + entries[0].key(), "AB"}};
    for (const auto& [text, expected] : cases) {
        const auto matches = search(text, {*shelf.snapshot(), {}});
        ASSERT_TRUE(matches) << text;
        std::string selected;
        for (std::size_t i = 0; i < entries.size(); ++i) {
            if (matches->selected[shelf.snapshot()->indexOf(shelf[entries[i]])]) {
                selected += static_cast<char>('A' + i);
            }
        }
        EXPECT_EQ(selected, expected) << text;
    }
}

TEST(Query, AnErrorPointsAtItsTerm) {
    for (const std::string term :
         {"colour:red", "gpu:", "latency<5", "sol>high", "gpu>1", "is:nice", "\"open"}) {
        const auto query = search("gemm " + term, {*Shelf().snapshot(), {}});
        ASSERT_FALSE(query) << term;
        EXPECT_EQ(query.error().begin, 5U);
        EXPECT_EQ(query.error().end, 5 + term.size());
    }
}

TEST(Query, MenusEditOnlyTheirOwnTerm) {
    EXPECT_EQ(withValue("gemm", "gpu", "T100", true), "gemm gpu:t100");
    EXPECT_EQ(withValue("gpu:t100 gemm", "gpu", "Big One", true), "gpu:t100,\"big one\" gemm");
    EXPECT_EQ(withValue("a gpu:t100 -gpu:x", "gpu", "T100", false), "a -gpu:x");
    EXPECT_TRUE(hasValue("GPU:a,\"Big One\"", "gpu", "big one"));
    EXPECT_FALSE(hasValue("-gpu:a", "gpu", "a"));
}

TEST(RunName, DigestUuidOrPermalink) {
    const Shelf shelf(entries);
    const Entry& entry = entries[0];
    const auto hex = entry.digest().hex();
    for (const auto& name : {hex.substr(0, 8), "SHA256:" + hex, entry.id(),
                             "https://kernelindex.com/runs/" + entry.id() + "#manifest",
                             "https://kernelindex.com/runs/sha256%3A" + hex}) {
        const auto run = findRun(*shelf.snapshot(), name);
        ASSERT_TRUE(run) << run.error();
        EXPECT_EQ(*run, &shelf[entry]);
    }
    EXPECT_THAT(findRun(*shelf.snapshot(), hex.substr(0, 7)).error(), HasSubstr("8 or more hex digits"));
    EXPECT_THAT(findRun(*shelf.snapshot(), "01aa0000").error(), HasSubstr("start of a UUID"));
    EXPECT_THAT(findRun(*shelf.snapshot(), "ffffffff").error(), HasSubstr("no run"));
}

TEST(RunName, AnAmbiguousPrefixNamesNobody) {
    Records records{.runs = {{}, {}}};
    records.runs[1].digest.bytes.back() = 1;
    EXPECT_THAT(findRun(Snapshot(records), "00000000").error(), HasSubstr("2 runs"));
}

} // namespace
} // namespace ks::test
