// The right values of the later exports and of the leaderboard's hard cases.
#include "models/catalog/names.h"
#include "tests/app/cli/cli_driver.h"
#include "tests/models/library/real_data_fixture.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

class RealLater : public RealDataFixture, public CliDriver {
protected:
    Json bring(const std::string& name) { return json({"import", realData(name)}); }
    /// The one trial, in a library of the problem, its entries and these hard cases.
    Json trialAfter(const std::vector<std::string>& names) {
        for (const auto& name : {"00-problem.json", "00-entries.json"}) {
            bring(std::string("hard-cases/") + name);
        }
        for (const auto& name : names) {
            bring("hard-cases/" + name);
        }
        return json({"trials"}).at(0);
    }

    const Json control{
        {"geomeanNs", 40'000}, {"solScore", 0.5}, {"projectedRank", 3}, {"projectedAtLeast", true}};
};

TEST_F(RealLater, LigersPassesAndKernelBenchsModesAreToldApart) {
    EXPECT_EQ(bring("later/liger-and-kernelbench.jsonl")["runsAdded"], 40);
    EXPECT_EQ(json({"groups"}).size(), 20);
    const auto backward = column({"groups", "backward"}, "label");
    EXPECT_FALSE(backward.empty());
    EXPECT_THAT(backward.get<std::vector<std::string>>(), testing::Each(HasSubstr("backward")));
    run({"runs", "source:kernelbench"});
    EXPECT_THAT(out, testing::AllOf(HasSubstr("eager"), HasSubstr("compile")));
    run({"changes"});
    EXPECT_THAT(out, testing::AllOf(HasSubstr("eager"), HasSubstr("compile")));
}

TEST_F(RealLater, NoTwoGroupsAndNoTwoNeighboursReadAlike) {
    addExport();
    add("later/liger-and-kernelbench.jsonl");
    std::set<std::string> labels;
    for (const Group& group : shelf.snapshot()->groups()) {
        EXPECT_TRUE(labels.insert(group.label()).second) << group.label();
        for (const auto label : {runLabel, shortRunLabel}) {
            std::set<std::string> neighbours;
            for (const ks::Run* run : group.runs) {
                EXPECT_TRUE(neighbours.insert(label(*run)).second) << group.label() << ": " << label(*run);
            }
        }
    }
    EXPECT_EQ(shelf.runCount(), 7'897);
}

TEST_F(RealLater, ARetractedLeaderGivesWay) {
    bring("later/liger-and-kernelbench.jsonl");
    EXPECT_EQ(bring("later/retraction.jsonl")["problems"], Json::array());
    EXPECT_EQ(json({"show", "8dc9432daff2"})["rank"], 1);
    EXPECT_EQ(json({"show", "b4181f6a106f"})["rank"], nullptr);
    run({"show", "b4181f6a106f"});
    EXPECT_THAT(out, HasSubstr("Not ranked: RETRACTED · "));
}

TEST_F(RealLater, AForgedTimeIsKeptAndPlainWordsFindThings) {
    json({"import", realExport()});
    EXPECT_EQ(bring("later/forged-time.jsonl")["runsAdded"], 1);
    expectFields(json({"show", "0f935ed7e939"}), {{"rank", nullptr}, {"ineligible", {"IMPLAUSIBLE_TIME"}}});

    EXPECT_GT(json({"groups", "paged", "attention"}).size(), 600);
    EXPECT_EQ(json({"groups", "gemm"}), json({"groups", "matmul"}));
    EXPECT_FALSE(json({"groups", "op:004-gemm-n128-k2048"}).empty());
}

TEST_F(RealLater, TheBenchRecordIsARun) {
    EXPECT_EQ(bring("later/bench-record.json")["runsAdded"], 1);
    expectFields(json({"runs"}).at(0), {{"latencyNs", 8'120}, {"author", "Meridian Kernels"}, {"rank", 1}});
    EXPECT_EQ(run({"verify"}), 0);
}

TEST_F(RealLater, LeadersThatBeatTheBoundsKeepTheirRanks) {
    expectFields(trialAfter({"03-bounds-above-entries.json", "03-trial.jsonl"}),
                 {{"projectedRank", 3}, {"projectedAtLeast", true}});
    EXPECT_EQ(column({"runs"}, "rank"), Json({1, 2}));
}

TEST_F(RealLater, AnEntryThatTurnsBadIsUnranked) {
    trialAfter({"04-entry-turns-bad.json", "10-trial.jsonl"});
    EXPECT_EQ(column({"runs"}, "rank"), Json({1, nullptr}));
    EXPECT_THAT(column({"runs"}, "author")[0].dump(), HasSubstr("Marrow"));
}

TEST_F(RealLater, ARetaggedProblemIsTheSameProblem) {
    expectFields(trialAfter({"10-reply-retagged.json", "10-trial.jsonl"}), control);
}

TEST_F(RealLater, OneAuthorsEntriesAreNotTheBoard) {
    expectFields(trialAfter({"11-own-entries-only.json", "10-trial.jsonl"}), control);
}

TEST_F(RealLater, TheOfficialRankingGivesAnExactPlace) {
    expectFields(trialAfter({"17-official-ranking.json", "10-trial.jsonl"}),
                 {{"projectedRank", 5}, {"projectedScoreRank", 5}, {"projectedAtLeast", false}});
    EXPECT_THAT(column({"runs"}, "author")[0].dump(), HasSubstr("Aster"));
}

} // namespace
} // namespace ks::test
