#include "models/base/text.h"
#include "tests/app/cli/cli_driver.h"
#include "tests/support/board_fixtures.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

class Linking : public testing::Test, protected CliDriver {
protected:
    void SetUp() override { import(wholeBoard()); }

    Json trialOf(const std::string& traces) {
        import(traces);
        return json({"trials"}).back();
    }
    static std::string called(const std::string& name, const std::string& traces = tracesOf()) {
        return replaced(traces, toyProblem, name);
    }
};

TEST_F(Linking, ANameIsFoundWhateverItsNumberAndSeparators) {
    for (const char* name : {"toy_norm", "Toy-Norm", "9_toynorm", "017 toy.norm"}) {
        expectFields(trialOf(called(name, trace(8, 0.02).dump())),
                     {{"linkedOperation", toyProblem}, {"linkGuessed", true}, {"operation", name}});
    }
    EXPECT_EQ(json({"versions", "1"}).size(), 4);
    EXPECT_EQ(run({"trial-export", "1"}), 1);
    EXPECT_THAT(err, HasSubstr("is a guess"));
    EXPECT_EQ(trialOf(called("toy_norm2", trace(8, 0.02).dump()))["linkedOperation"], nullptr);
}

TEST_F(Linking, AllOfASuitesCasesAndNoOthersFindIt) {
    EXPECT_EQ(trialOf(called("my op"))["projection"]["approximate"], true);
    EXPECT_EQ(trialOf(called("my op", trace(9, 1).dump() + '\n' + tracesOf()))["linkedOperation"], nullptr);
    // Its name still makes it comparable.
    EXPECT_EQ(json({"trial", "1", "2"})[0]["comparable"], true);
    EXPECT_EQ(trialOf(called("my other op"))["linkedOperation"], toyProblem);
    EXPECT_EQ(json({"trial", "1", "3"})[0]["comparable"], false);
    EXPECT_EQ(trialOf(called("010_another_problem"))["linkedOperation"], nullptr);
}

TEST_F(Linking, WhereSeveralFitTheUserChooses) {
    auto other = problemReply();
    other["data"]["id"] = 78;
    other["data"]["name"] = "010_toy_norm";
    import(other.dump());
    EXPECT_THAT(trialOf(called("toy_norm"))["missing"].get<std::string>(),
                HasSubstr("several operations fit it: 009_toy_norm, 010_toy_norm"));
    EXPECT_EQ(run({"trial-edit", "1", "--operation", "toy norm"}), 1);
    EXPECT_THAT(err, HasSubstr("could be any of"));
    json({"trial-edit", "1", "--operation", "009_TOY_norm"});
    EXPECT_EQ(json({"trials"})[0]["projection"]["approximate"], false);
    json({"trial-edit", "1", "--operation", ""});
    EXPECT_EQ(json({"trials"})[0]["projection"], nullptr);
}

TEST_F(Linking, AnImportCanSayWhatItsFileDoesNot) {
    auto line = trace(8, 0.02, {{"environment", nullptr}});
    line.erase("definition");
    const auto file = folder.write("bare", line.dump());
    EXPECT_EQ(json({"import", file})["trials"], Json({1}));
    EXPECT_EQ(json({"import", file, "--gpu", "B200", "--operation", toyProblem})["trials"], Json::array());
    expectFields(json({"trials"}).at(0),
                 {{"gpu", "B200"}, {"linkedOperation", toyProblem}, {"linkGuessed", false}});
    json({"import", folder.write("named", tracesOf()), "--gpu", "H100"});
    EXPECT_THAT(err, HasSubstr("which is kept"));
}

TEST_F(Linking, AShapeUnderANewUuidIsARepeatInListsAndInDetail) {
    std::vector lines{trace(8, 0.02), trace(64, 0.045), trace(8, 0.03), trace(64, 0.047), trace(8, 0.021)};
    for (int number = 0; auto& line : lines) {
        line["workload"]["uuid"] = std::to_string(++number);
    }
    const auto listed = trialOf(jsonLines(lines));
    expectFields(listed, {{"cases", 2}, {"verdict", "complete"}});
    EXPECT_NEAR(listed["geomeanNs"].get<double>(), std::sqrt(21'000.0 * 46'000), 1e-6);
    EXPECT_THAT(column({"trial", "1"}, "latencyNs"), testing::UnorderedElementsAre(21'000, 46'000));
}

TEST_F(Linking, AFailureOutsideTheSuiteStillFailsTheTrial) {
    expectFields(trialOf(tracesOf() + trace(9, 0, {{"status", "TIMEOUT"}}).dump()),
                 {{"verdict", "failed"}, {"complete", false}, {"solScore", nullptr}});
}

} // namespace
} // namespace ks::test
