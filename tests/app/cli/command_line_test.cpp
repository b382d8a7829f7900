#include "tests/app/cli/cli_driver.h"

#include <sstream>

namespace ks::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const Entry ant{"Team Ant", 1000, 0.8};
const Entry bee{"=1+1 <b>Bee</b> \x1b[31m", 1250, 0.9};
const Entry paged{.author = "Team Cat", .latencyNs = 5000, .stack = "v1"};

class CommandLine : public testing::Test, public CliDriver {
protected:
    void SetUp() override {
        folder.write("[in]/export", exportOf({ant, bee}));
        folder.write("[in]/page", paged.page(6));
        ASSERT_EQ(run({"import", folder.path("[in]"), "--json"}), 0) << err;
    }
};

TEST_F(CommandLine, Import) {
    expectFields(Json::parse(out), {{"runsAdded", 3},
                                    {"runsKnown", 0},
                                    {"trialsAdded", 0},
                                    {"rejected", 0},
                                    {"skipped", 0},
                                    {"problems", Json::array()}});
    const auto file = folder.write("mixed", ant.bundle().dump() + "\n{\"cut\n");
    const auto report = json({"import", file}, 1);
    expectFields(report, {{"runsKnown", 1}, {"rejected", 1}});
    expectFields(report["problems"][0], {{"file", file}, {"line", 2}, {"severity", "error"}});
    EXPECT_THAT(err, HasSubstr("mixed:2: error: not valid JSON"));
}

TEST_F(CommandLine, Groups) {
    const auto groups = json({"groups"});
    ASSERT_EQ(groups.size(), 2U);
    expectFields(groups[0], {{"key", paged.key()},
                             {"runs", 1},
                             {"ranked", 0},
                             {"leader", nullptr},
                             {"scoreLeader", nullptr},
                             {"partial", true}});
    expectFields(groups[1], {{"key", ant.key()},
                             {"operation", "007_toy_gemm"},
                             {"gpu", "Toy T100"},
                             {"source", "toy-board"},
                             {"stack", "v2"},
                             {"runs", 2},
                             {"ranked", 2},
                             {"leader", ant.digest().text()},
                             {"scoreLeader", bee.digest().text()},
                             {"partial", false}});
}

TEST_F(CommandLine, RunsKeepTheirRankUnderAFilter) {
    const auto runs = json({"runs", "-author:ant", "-hardware:other", "stack:v2"});
    ASSERT_EQ(runs.size(), 1U);
    EXPECT_EQ(run({"runs", "--json", "--", "-author:ant", "stack:v2"}), 0);
    EXPECT_EQ(Json::parse(out), runs);
    expectFields(runs[0], {{"digest", bee.digest().text()},
                           {"group", bee.key()},
                           {"operation", "007_toy_gemm"},
                           {"author", bee.author},
                           {"source", "toy-board"},
                           {"gpu", "Toy T100"},
                           {"stack", "v2"},
                           {"status", "passed"},
                           {"value", 1250},
                           {"unit", "ns"},
                           {"latencyNs", 1250},
                           {"solScore", 0.9},
                           {"rank", 2},
                           {"scoreRank", 1},
                           {"publishedRank", nullptr},
                           {"evidence", "reported"},
                           {"observedAt", "2026-03-01T12:00:00Z"}});
}

TEST_F(CommandLine, ShowGivesABundleThatImportsAgain) {
    const auto shown = json({"show", paged.digest().brief()});
    expectFields(shown, {{"rank", nullptr},
                         {"publishedRank", 6},
                         {"solScore", nullptr},
                         {"manifest", paged.bundle()},
                         {"notes", Json::array()}});
    Shelf shelf;
    EXPECT_EQ(shelf.add(shown.dump()).runsAdded, 1) << shelf.problems();
}

TEST_F(CommandLine, Compare) {
    auto result = json({"compare", bee.id()});
    EXPECT_EQ(result["baseline"]["digest"], ant.digest().text());
    expectFields(result, {{"leaderMissing", false}, {"related", {paged.key()}}});
    expectFields(result["rows"][0], {{"comparable", true},
                                     {"differs", Json::array()},
                                     {"ratio", 1.25},
                                     {"deltaNs", 250},
                                     {"scoreDelta", 0.9 - 0.8}});
    EXPECT_EQ(json({"compare", ant.id(), "--by", "score"})["baseline"]["digest"], bee.digest().text());
    expectFields(json({"compare", paged.digest().text()}),
                 {{"baseline", nullptr}, {"leaderMissing", true}, {"related", {ant.key()}}});

    result = json({"compare", bee.id(), paged.digest().text(), ant.id()});
    ASSERT_EQ(result["rows"].size(), 2U);
    expectFields(result["rows"][0],
                 {{"comparable", false}, {"differs", {"protocol"}}, {"ratio", 4}, {"scoreDelta", nullptr}});
    EXPECT_EQ(result["rows"][1]["run"]["digest"], ant.digest().text());
}

TEST_F(CommandLine, DigestAndValidateNeedNoLibrary) {
    library = folder.path("never");
    Json manifest = protocol();
    const auto good = folder.write("good", manifest.dump());
    manifest["spec"]["novelty"] = 1;
    const auto novel = folder.write("novel", manifest.dump());
    EXPECT_EQ(json({"digest", good}), Json::array({{{"file", good},
                                                    {"kind", "BenchmarkProtocol"},
                                                    {"name", "toy-protocol"},
                                                    {"digest", digestOf(protocol())}}}));
    EXPECT_EQ(json({"digest", novel})[0]["digest"], digestOf(manifest));
    EXPECT_EQ(json({"validate", good}), (Json{{"valid", true}, {"problems", Json::array()}}));
    EXPECT_EQ(json({"validate", good, novel}, 1)["valid"], false);
    folder.write("nothing/notes", "hello");
    EXPECT_EQ(json({"validate", folder.path("nothing")}, 1)["valid"], false);
    EXPECT_EQ(json({"runs"}), Json::array());
    EXPECT_FALSE(std::filesystem::exists(library));
}

TEST_F(CommandLine, Verify) {
    expectFields(json({"verify"}), {{"checked", 12}, {"failed", 0}});
}

TEST_F(CommandLine, TextStaysText) {
    for (const auto& arguments : std::vector<std::vector<std::string>>{
             {"runs"}, {"runs", "--csv"}, {"show", bee.id()}, {"compare", ant.id(), bee.id()}}) {
        EXPECT_EQ(run(arguments), 0);
        EXPECT_THAT(out, HasSubstr("=1+1 <b>Bee</b> \\u001b[31m"));
        EXPECT_THAT(out, Not(HasSubstr("\x1b")));
    }
    run({"--csv", "runs"});
    EXPECT_THAT(out, testing::StartsWith("digest,group,operation,author,"));
    EXPECT_THAT(out, HasSubstr(",'=1+1"));
}

TEST_F(CommandLine, ExitStatuses) {
    const std::vector<std::vector<std::string>> misuses{
        {},
        {"dance"},
        {"import"},
        {"show"},
        {"show", "a", "b"},
        {"runs", "--colour"},
        {"runs", "colour:red"},
        {"runs", "--csv", "--json"},
        {"verify", "--csv"},
        {"compare", "a", "--by", "size"},
        {"compare", "1", "2", "3", "4", "5", "6", "7", "8", "9"}};
    for (const auto& arguments : misuses) {
        EXPECT_EQ(run(arguments), 2) << Json(arguments);
        EXPECT_EQ(out, "");
        EXPECT_NE(err, "");
    }
    EXPECT_EQ(run({"show", "ffffffff"}), 1);
    EXPECT_EQ(run({"runs", "nothing-like-it"}), 0);
    EXPECT_EQ(run({"runs", "--help"}), 0);
    EXPECT_THAT(out, HasSubstr("QUERY"));
    EXPECT_EQ(run({"--version"}), 0);
    EXPECT_EQ(out, "kernelscope-cli 9.9\n");
    EXPECT_EQ(run({"groups", "--library", folder.write("text", "no database")}), 1);
}

} // namespace
} // namespace ks::test
