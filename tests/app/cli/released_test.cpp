// What released versions wrote must open whole. Those files are in tests/fixtures, and never change.
#include "models/library/trial_store.h"
#include "models/trials/trial_set.h"
#include "tests/app/cli/cli_driver.h"
#include "tests/support/board_fixtures.h"
#include "tests/support/general_trial.h"
#include "tests/support/tool_files.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/ranges.h>

namespace ks::test {
namespace {

std::string released(const std::string& name) {
    return readFile("tests/fixtures/schema-2/" + name);
}

/// Objects may have gained fields since, and another maths library may round a last digit otherwise.
void expectStill(const Json& now, const Json& then, const std::string& place) {
    if (then.is_object()) {
        for (const auto& field : then.items()) {
            ASSERT_TRUE(now.contains(field.key())) << place << " lacks " << field.key();
            expectStill(now[field.key()], field.value(), place + "/" + field.key());
        }
    } else if (then.is_array() && now.is_array()) {
        ASSERT_EQ(now.size(), then.size()) << place;
        for (std::size_t i = 0; i < then.size(); ++i) {
            expectStill(now[i], then[i], fmt::format("{}/{}", place, i));
        }
    } else if (then.is_number_float() && now.is_number()) {
        EXPECT_NEAR(now.get<double>(), then.get<double>(), std::abs(then.get<double>()) * 1e-12) << place;
    } else {
        EXPECT_EQ(now, then) << place;
    }
}

/// The release took the feed of newest entries for the whole board, so it called one group complete without
/// evidence. These answers were wrong.
void correct(Json& recorded) {
    const std::multimap<std::string, std::string> partialAfterAll{{"groups", "/2/partial"},
                                                                  {"standings --me", "/0/partial"},
                                                                  {"openings --saved", "/1/partial"},
                                                                  {"trials", "/0/projectedAtLeast"},
                                                                  {"trials", "/0/projection/atLeast"},
                                                                  {"what-if", "/atLeast"}};
    const auto command =
        fmt::format("{}", fmt::join(recorded.at("arguments").get<std::vector<std::string>>(), " "));
    for (const auto& [start, field] : partialAfterAll) {
        if (command.starts_with(start)) {
            recorded.at("answer").at(Json::json_pointer(field)) = true;
        }
    }
}

/// Runs the commands that the release was given, or those of them named, and returns how many. The recorded
/// answers leave out the fields that depend on today's date.
int expectTheAnswers(CliDriver& driver, const std::vector<std::string>& only = {}) {
    int asked = 0;
    std::istringstream lines(released("answers.jsonl"));
    for (std::string line; std::getline(lines, line);) {
        auto recorded = Json::parse(line);
        correct(recorded);
        const auto arguments = recorded.at("arguments").get<std::vector<std::string>>();
        if (only.empty() || std::ranges::count(only, arguments.front()) > 0) {
            expectStill(driver.json(arguments), recorded.at("answer"), recorded.at("arguments").dump());
            ++asked;
        }
    }
    return asked;
}

// The fixture was written by the release that had schema 1, from these two runs and this page.
TEST(Released, ALibraryOfSchema1IsBackedUpAndOpensWhole) {
    const Entry ant{"Team Ant", 1000, 0.8};
    const Entry paged{.author = "Team Cat", .latencyNs = 5000, .stack = "v1"};
    const Entry second{"Team Bee", 1250, 0.9};
    const auto original = readFile("tests/fixtures/library-schema-1.sqlite");
    CliDriver old;
    old.library = old.folder.write("library", original);
    CliDriver fresh;
    fresh.import(exportOf({ant, second}));
    fresh.import(paged.page(6));

    EXPECT_EQ(old.json({"runs", "rows=64", "bf16"}), fresh.json({"runs"}));
    EXPECT_EQ(old.json({"runs", "lang:cuda"}).size(), 2U);
    EXPECT_EQ(old.json({"runs"}).size(), 3U);
    EXPECT_EQ(old.json({"verify"}), fresh.json({"verify"}));
    EXPECT_EQ(old.json({"remove", "1"})["runsRemoved"], 2);
    EXPECT_EQ(old.column({"runs"}, "publishedRank"), Json({6}));

    old.library += ".schema-1.backup";
    constexpr std::size_t userVersionEnd = 63; // In SQLite's header.
    EXPECT_EQ(readFile(old.library).at(userVersionEnd), 1);
    EXPECT_EQ(old.json({"runs"}).size(), 3U);
}

TEST(Released, ALibraryOfSchema2GivesTheAnswersThatItGave) {
    CliDriver old;
    old.library = old.folder.write("library", released("library.sqlite"));
    EXPECT_EQ(expectTheAnswers(old), 18);
}

TEST(Released, ALibraryOfSchema2KnowsItsTracesAndItsCalibrations) {
    CliDriver old;
    old.library = old.folder.write("library", released("library.sqlite"));
    // That release kept a calibration for each spelling of a GPU.
    SQLite::Database(old.library, SQLite::OPEN_READWRITE)
        .exec("INSERT INTO calibrations VALUES ('h200 141gb hbm3e', 1.5), ('h200 sxm', 1.25)");
    const Json more{{"correctness", {{"max_absolute_error", 0.001}, {"max_relative_error", 0.002}}},
                    {"performance", {{"reference_latency_ms", 0.1}}}};
    std::vector traces{trace(8, 0.02, more), trace(64, 0.045, more)};
    traces[0]["solution"] = traces[1]["solution"] = "first try";
    EXPECT_EQ(old.import(jsonLines(traces))["trialsKnown"], 1);
    EXPECT_TRUE(std::filesystem::exists(old.library + ".schema-2.backup"));
    EXPECT_EQ(old.column({"calibration", "NVIDIA H200"}, "factor"), Json({1.25}));
    EXPECT_EQ(old.column({"calibration", "H200", "1"}, "factor"), Json({1}));
}

// It holds the toy board, generalTrial(), the trial of tracesOf() and a calibration.
TEST(Released, ALibraryOfSchema4OpensWhole) {
    CliDriver old;
    old.library = old.folder.write("library", readFile("tests/fixtures/library-schema-4.sqlite"));
    const auto stored = *Library::open(old.library)->trials().find(1);
    Trial expected = generalTrial();
    expected.id = 1;
    expected.addedAt = stored->addedAt;
    EXPECT_TRUE(*stored == expected);
    EXPECT_TRUE(std::ranges::equal((*Library::open(old.library)->trials().list())->find(1)->cases,
                                   ListedTrial::of(expected).cases, {}, &ListedCase::samples,
                                   &ListedCase::samples));
    EXPECT_EQ(old.import(tracesOf())["trialsKnown"], 1);
    CliDriver::expectFields(old.json({"trials"})[1],
                            {{"passed", 2}, {"calibration", 2}, {"projectedRank", 4}});
    CliDriver::expectFields(
        old.json({"trial", "1"})[1],
        {{"parameters", {{"M", -2}, {"drop out", 0.1}, {"causal", false}, {"dtype", "bf16, é=1"}}},
         {"metrics",
          {{"registers", {{"value", 40}, {"unit", ""}, {"better", nullptr}}},
           {"bandwidth", {{"value", 812.5}, {"unit", "GB/s"}, {"better", "higher"}}}}}});
}

// It holds a trial that schema 4 blended from a rerun and a copied line, and one with repeats, a source, a
// chosen operation and a pin.
TEST(Released, ALibraryOfSchema5OpensWholeAndKnowsWhatWasBlended) {
    CliDriver old;
    old.library = old.folder.write("library", readFile("tests/fixtures/library-schema-5.sqlite"));
    const auto rerun = trace(8, 0.04, {{"timestamp", "2026-04-02T08:00:00"}});
    EXPECT_EQ(old.import(jsonLines({trace(8, 0.02), rerun, rerun}))["trialsAdded"], 0);
    EXPECT_EQ(old.column({"trial", "1"}, "samples"), Json({3}));
    EXPECT_EQ(old.column({"trials"}, "pinned"), Json({false, true}));
    const auto versions = old.json({"versions", "1"});
    EXPECT_EQ(versions.at(1)["operation"], "scratch");
    EXPECT_TRUE(versions.at(1)["ratioToPreviousLow"].is_number());
    EXPECT_EQ((*Library::open(old.library)->trials().find(2))->sources,
              (std::vector<SourceFile>{{"kernel.cu", "// A toy.\n"}}));

    const auto grown =
        jsonLines({trace(8, 0.02), rerun, rerun, trace(8, 0.05, {{"timestamp", "2026-04-05T08:00:00"}})});
    EXPECT_EQ(old.import(grown)["trials"], Json({3}));
    old.json({"trial-remove", "1"});
    EXPECT_EQ(old.import(grown)["trials"], Json::array());
}

// It holds a profile of ncuReport(), a trial of eval.py with its second launch attached, and a table of
// throughputs.
TEST(Released, ALibraryOfSchema6KeepsItsProfilesAndItsTables) {
    CliDriver old;
    old.library = old.folder.write("library", readFile("tests/fixtures/library-schema-6.sqlite"));
    const auto attached = old.json({"profile", "2", "--search", "registers"});
    CliDriver::expectFields(attached, {{"profile", 1}, {"launch", 1}, {"timeNs", 80'000}});
    EXPECT_EQ(attached["advice"][0]["rule"], "Coalescing");
    EXPECT_EQ(attached["counters"][0]["value"], 32);
    EXPECT_NEAR(old.json({"trials"})[2]["geomeanThroughput"].get<double>(), 200, 1e-3);
    for (const char* format : {"ncu-report", "gpumode-eval"}) {
        EXPECT_EQ(old.import(toolFiles().at(format))["trialsKnown"], 1) << format;
    }
    EXPECT_EQ(old.import("N,Mine (GB/s)\n8,100\n64,400\n")["trialsKnown"], 1);
    EXPECT_EQ(old.import("N,Mine (GB/s)\n8,100\n64,500\n")["trialsAdded"], 1);
}

// It has a problem's folder, a GPU's peaks, a formula, a sweep of three variants and a serving result.
TEST(Released, ALibraryOfSchema7KeepsItsProblemsAndSweeps) {
    CliDriver old;
    old.library = old.folder.write("library", readFile("tests/fixtures/library-schema-7.sqlite"));
    const auto problem = old.json({"problem", "042_toy_scale"});
    CliDriver::expectFields(problem, {{"level", "L1"}, {"flopFormula", "n"}});
    EXPECT_EQ(problem["cases"][0]["bytes"], 8e6);
    EXPECT_EQ(old.json({"gpus", "Toy T100"})[0]["tf32"], 10);
    old.json({"scaffold", "042_toy_scale", old.folder.path("job"), "--language", "pytorch"});
    EXPECT_THAT(readFile(old.folder.path("job/workload.jsonl")), testing::HasSubstr("2.0"));
    const auto variants = old.json({"sweep", "1"});
    CliDriver::expectFields(variants[0], {{"define_TILE", 2}, {"registers", 48}, {"trial", 1}});
    EXPECT_EQ(variants[2]["outcome"], "compile_error");
    EXPECT_EQ(old.json({"serving"}).at(0)["leaderValue"], 1000.25);
}

TEST(Released, ItsBundleAndItsNotesCarryThoseAnswersToANewLibrary) {
    CliDriver colleague;
    EXPECT_EQ(colleague.import(released("bundle.jsonl"))["problems"], Json::array());
    EXPECT_EQ(colleague.import(released("notes.json"))["problems"], Json::array());
    EXPECT_EQ(expectTheAnswers(colleague, {"runs", "show", "compare", "history", "note"}), 5);
}

} // namespace
} // namespace ks::test
