#include "models/base/text.h"
#include "tests/app/cli/cli_driver.h"
#include "tests/support/board_fixtures.h"
#include "tests/support/versions.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

class Check : public testing::Test, protected CliDriver {
protected:
    /// The outcome of two files' check, whose exit status must agree.
    std::string outcomeOf(const std::string& old, const std::string& fresh,
                          const std::vector<std::string>& options = {}) {
        std::vector<std::string> words{"check", folder.write("new", fresh), "--against",
                                       folder.write("old", old), "--json"};
        words.insert(words.end(), options.begin(), options.end());
        const int exit = run(words);
        auto outcome = Json::parse(out).at("outcome").get<std::string>();
        EXPECT_EQ(exit, outcome == "passed" ? 0 : 1);
        return outcome;
    }
};

TEST_F(Check, OfTwentyVersionsOnlyThePlantedRegressionFails) {
    for (const int repeats : {1, 3}) {
        library = folder.path(fmt::format("library{}", repeats));
        const auto ids = json({"import", writeWeek(folder, repeats)})["trials"];
        ASSERT_EQ(ids.size(), 20);
        const auto marked = column({"versions", "1"}, "regressed");
        for (int version = 2; version <= 20; ++version) {
            const bool regressed = version == regressedVersion;
            const auto result =
                json({"check", std::to_string(version), "--against", "previous"}, regressed ? 1 : 0);
            EXPECT_EQ(result["against"], version - 1);
            EXPECT_EQ(marked[static_cast<std::size_t>(version - 1)], regressed);
            EXPECT_EQ(std::ranges::count_if(result["cases"],
                                            [](const Json& item) { return item["result"] == "too_slow"; }),
                      regressed ? 4 : 0);
            EXPECT_EQ(result["ratioLow"].is_null(), repeats == 1);
        }
    }
}

TEST_F(Check, AFileIsCheckedAgainstTheLibraryWhetherOrNotItWasImported) {
    const auto week = writeWeek(folder);
    json({"import", week});
    EXPECT_EQ(json({"check", week + "/v13/traces.jsonl", "--against", "previous"}, 1)["against"], 12);
    EXPECT_EQ(json({"check", "20", "--against", "best"})["against"], 19);
    json({"trial-pin", "3"});
    json({"trial-pin", "12"});
    EXPECT_EQ(json({"check", "14", "--against", "pinned"}, 1)["against"], 12);

    auto text = replaced(readFile(week + "/v20/traces.jsonl"), "2026-05-20", "2026-05-21");
    const auto wrong = folder.write("wrong", text.replace(text.find("PASSED"), 6, "INCORRECT_NUMERICAL"));
    EXPECT_THAT(json({"check", wrong, "--against", "previous"}, 1)["reasons"],
                testing::ElementsAre("1 case newly failed: rows=64."));
    EXPECT_EQ(json({"trials"}).size(), 20);
    // A version that failed is nobody's previous one.
    json({"import", wrong});
    const auto next =
        folder.write("next", replaced(readFile(week + "/v20/traces.jsonl"), "2026-05-20", "2026-05-22"));
    EXPECT_EQ(json({"check", next, "--against", "previous"})["against"], 20);
    expectFields(json({"check", "1", "--against", "previous"}, 1),
                 {{"outcome", "not_comparable"}, {"cases", Json::array()}});
}

TEST_F(Check, TwoFilesNeedNoLibraryAndGoByTheLimits) {
    const auto old = tracesOf("a", 0.02, 0.04);
    EXPECT_EQ(outcomeOf(old, tracesOf("b", 0.0206, 0.0412)), "passed");
    EXPECT_EQ(outcomeOf(old, tracesOf("b", 0.0208, 0.0416)), "regressed");
    for (const char* limit : {"5%", "5", " 4,5 %"}) {
        EXPECT_EQ(outcomeOf(old, tracesOf("b", 0.0208, 0.0416), {"--max-slowdown", limit}), "passed");
    }
    EXPECT_EQ(outcomeOf(old, tracesOf("b", 0.01, 0.045)), "regressed");
    EXPECT_EQ(outcomeOf(old, tracesOf("b", 0.01, 0.045), {"--max-case-slowdown", "15%"}), "passed");
    EXPECT_EQ(err, "");
    EXPECT_FALSE(std::filesystem::exists(library));
    for (const char* limit : {"0.05", "-1%", "fast"}) {
        EXPECT_EQ(run({"check", folder.path("new"), "--against", folder.path("old"),
                       "--max-slowdown=" + std::string(limit)}),
                  2)
            << limit;
    }
}

TEST_F(Check, MissingFailedAndUnlikeCasesNeverPass) {
    const auto broken = jsonLines({trace(8, 0.02), trace(64, 0, {{"status", "TIMEOUT"}})});
    EXPECT_EQ(outcomeOf(tracesOf(), trace(8, 0.02).dump()), "regressed");
    EXPECT_EQ(outcomeOf(trace(8, 0.02).dump(), tracesOf()), "passed");
    EXPECT_EQ(outcomeOf(trace(8, 0.02).dump(), broken), "regressed");
    EXPECT_EQ(outcomeOf(tracesOf(), tracesOf("mine", 0, 0)), "regressed");
    EXPECT_EQ(outcomeOf(broken, broken), "passed");
    EXPECT_THAT(out, HasSubstr("failed in both"));
    EXPECT_EQ(outcomeOf(tracesOf(), trace(9, 0.02).dump()), "not_comparable");
    EXPECT_EQ(outcomeOf(tracesOf(), replaced(tracesOf(), "B200", "H100")), "not_comparable");
    EXPECT_EQ(outcomeOf(tracesOf(), replaced(tracesOf(), "toy_norm", "toy_scan")), "not_comparable");
    EXPECT_EQ(outcomeOf(tracesOf().substr(0, tracesOf().size() - 9), tracesOf()), "not_comparable");
}

TEST_F(Check, ASlowdownWithinTheNoisePassesAndIsReported) {
    EXPECT_EQ(outcomeOf(jsonLines({trace(8, 1), trace(8, 1.3), trace(8, 0.8)}),
                        jsonLines({trace(8, 1.15), trace(8, 1.4), trace(8, 0.9)})),
              "passed");
    EXPECT_THAT(out, HasSubstr("but within the noise"));
}

TEST_F(Check, AColdRunExcusesNoDoubling) {
    EXPECT_EQ(outcomeOf(jsonLines({trace(8, 1), trace(8, 1.01), trace(8, 1.8)}),
                        jsonLines({trace(8, 2), trace(8, 2.01), trace(8, 8)})),
              "regressed");
}

TEST_F(Check, RoundsUnderNewUuidsAreRepeatsEvenWithoutACatalog) {
    const auto round = [](const std::string& name, double factor) {
        std::vector lines{trace(8, 0.02 * factor), trace(64, 0.045 * factor)};
        lines[0]["workload"]["uuid"] = name + "8";
        lines[1]["workload"]["uuid"] = name + "64";
        return jsonLines(lines);
    };
    EXPECT_EQ(outcomeOf(round("a", 1), round("a", 1) + round("b", 2) + round("c", 2)), "regressed");
    EXPECT_EQ(outcomeOf(round("a", 1) + round("b", 1), replaced(round("a", 1), "009_", "")), "passed");
}

TEST_F(Check, AFileThatHasGrownIsNotItsOwnPreviousVersion) {
    const auto slow = [](double time, const char* when) {
        return trace(8, time, {{"timestamp", when}}).dump() + '\n';
    };
    import(trace(8, 1).dump());
    const auto file = folder.write("slow", slow(2, "2026-04-02T08:00"));
    json({"import", file});
    folder.write("slow", slow(2, "2026-04-02T08:00") + slow(2.01, "2026-04-02T08:01"));
    EXPECT_EQ(json({"check", file, "--against", "previous"}, 1)["against"], 1);
}

TEST_F(Check, AVersionThatLostACaseIsNoBaselineUntilAnotherAgrees) {
    const auto one = [](const char* name) { return replaced(trace(8, 0.02).dump(), "mine", name) + '\n'; };
    import(tracesOf("a") + one("b") + tracesOf("c") + one("d") + one("e") + one("f"));
    for (const char* id : {"1", "2"}) {
        EXPECT_EQ(column({"versions", id}, "regressed"), Json({false, true, false, true, true, false}));
    }
    EXPECT_EQ(json({"check", "3", "--against", "previous"})["against"], 1);
    EXPECT_EQ(json({"check", "6", "--against", "previous"})["against"], 5);
}

TEST_F(Check, OfAFileWithSeveralTrialsTheLatestOfOneProblemCounts) {
    const Json later{{"timestamp", "2026-04-02T08:00:00"}};
    EXPECT_EQ(outcomeOf(tracesOf(), tracesOf() + jsonLines({trace(8, 0.04, later), trace(64, 0.09, later)})),
              "regressed");
    const auto two = tracesOf() + replaced(tracesOf("mine", 1, 1), "toy_norm", "toy_scan");
    EXPECT_EQ(outcomeOf(tracesOf(), two, {"--operation", "toy_norm"}), "passed");
    EXPECT_EQ(run({"check", folder.path("new"), "--against", folder.path("old")}), 1);
    EXPECT_THAT(err, HasSubstr("--operation"));
}

TEST_F(Check, ItsMarkdownIsWrittenOnFailureTooAndKeepsTextAsText) {
    const auto marked = [](double time) {
        auto line = trace(8, time);
        line["workload"]["axes"]["mode"] = "</details>|[x](y)";
        return line.dump();
    };
    EXPECT_EQ(run({"check", folder.write("new", marked(2)), "--against", folder.write("old", marked(1)),
                   "--output", folder.path("c.md")}),
              1);
    const auto text = readFile(folder.path("c.md"));
    EXPECT_THAT(text, testing::StartsWith("### Kernel check: regressed"));
    EXPECT_THAT(text, HasSubstr(R"(mode=\</details\>\|\[x\](y) | 1.00 ms | 2.00 ms | 2.00× | too slow |)"));
}

} // namespace
} // namespace ks::test
