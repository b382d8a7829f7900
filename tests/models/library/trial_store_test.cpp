#include "models/formats/growing_file.h"
#include "models/library/catalog_store.h"
#include "models/library/trial_store.h"
#include "models/trials/trial_set.h"
#include "tests/support/board_fixtures.h"
#include "tests/support/general_trial.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <gmock/gmock.h>

namespace ks::test {
namespace {

class TrialStore : public testing::Test {
protected:
    TrialSetPtr trials() { return last = *shelf.library().trials().list(last); }
    TrialCounts watch(const std::string& path) {
        TrialCounts counts;
        const auto arrivals =
            shelf.library().trials().addWatched(followed.read(Input::file(path), {}).trials);
        for (const auto& arrival : *arrivals) {
            counts.count(arrival);
        }
        return counts;
    }

    Shelf shelf;
    TempFolder folder;
    GrowingFile followed;
    TrialSetPtr last;
};

TEST_F(TrialStore, TheSameTracesInAnyLayoutAddNothing) {
    EXPECT_EQ(shelf.add(tracesOf()).summary(), "Added 1 trial");
    EXPECT_EQ(shelf.add(Json{trace(8, 0.02), trace(64, 0.045)}.dump(2)).summary(),
              "Added 0 trials · 1 already known");
    EXPECT_EQ(shelf.add(tracesOf("mine", 0.021)).trials.added, 1);
}

TEST_F(TrialStore, AGrowingFileStaysOneTrialAndKeepsItsName) {
    const auto path = folder.write("out.jsonl", trace(8, 0.02).dump());
    const TrialId id = *watch(path).last;
    ASSERT_TRUE(shelf.library().trials().describe(id, {"first try", "a note"}));
    folder.write("out.jsonl", tracesOf());
    EXPECT_EQ(watch(path).grown, 1);
    ASSERT_EQ(trials()->trials.size(), 1);
    EXPECT_EQ(last->find(id)->cases.size(), 2);
    EXPECT_EQ(last->find(id)->title(), "first try");

    folder.write("out.jsonl", tracesOf("mine", 0.019));
    EXPECT_EQ(watch(path).added, 1);
}

TEST_F(TrialStore, OnlyAnExplicitImportBringsARemovedTrialBack) {
    const auto path = folder.write("out.jsonl", tracesOf() + wholeBoard());
    const TrialId id = *watch(path).last;
    EXPECT_TRUE(shelf.library().catalog().imports()->empty());
    ASSERT_TRUE(shelf.library().trials().remove({&id, 1}));
    EXPECT_EQ(watch(path).added, 0);
    EXPECT_TRUE(trials()->trials.empty());
    EXPECT_GT(shelf.add(Input::file(path)).trials.last, id);
}

TEST_F(TrialStore, ARemovedTrialStaysSoWhenItsFileGrowsOrMoves) {
    const TrialId id = *watch(folder.write("out.jsonl", trace(8, 0.02).dump() + '\n')).last;
    ASSERT_TRUE(shelf.library().trials().remove({&id, 1}));
    EXPECT_EQ(watch(folder.write("out.jsonl", tracesOf())).removed, 1);
    followed = {};
    EXPECT_EQ(watch(folder.write("moved.jsonl", tracesOf())).removed, 1);
    const auto rerun = trace(8, 0.04, {{"timestamp", "2026-04-02T08:00:00"}}).dump();
    EXPECT_EQ(shelf.add(tracesOf() + rerun).summary(), "Added 1 trial · left out: 1 trial that you removed");
    EXPECT_EQ(trials()->trials.size(), 1);
    for (const auto& content : {tracesOf(), trace(8, 0.02).dump()}) {
        EXPECT_EQ(shelf.add(Input::file(folder.write("moved.jsonl", content))).trials.removed, 1);
    }
    Input again = Input::file(folder.path("out.jsonl"));
    EXPECT_EQ(shelf.add(again).trials.removed, 1);
    again.evenIfRemoved = true;
    EXPECT_EQ(shelf.add(again).trials.added, 1);
}

TEST_F(TrialStore, FilesThatAreJoinedOrDoubledAddNothing) {
    const auto rerun = trace(8, 0.04, {{"timestamp", "2026-04-02T08:00:00"}}).dump() + '\n';
    shelf.add(tracesOf());
    shelf.add(rerun);
    EXPECT_EQ(shelf.add(tracesOf() + tracesOf() + rerun).summary(), "Added 0 trials · 2 already known");
}

TEST_F(TrialStore, TrialsAreNoPartOfTheRecords) {
    shelf.add(wholeBoard() + tracesOf());
    const auto stamp = *shelf.library().catalog().stamp();
    shelf.add(tracesOf("other"));
    EXPECT_EQ(*shelf.library().catalog().stamp(), stamp);
    EXPECT_EQ(*shelf.library().catalog().removeImport(1), 3);
    EXPECT_EQ(trials()->trials.size(), 2);
}

TEST_F(TrialStore, OnlyWhatChangedIsLoadedAgain) {
    shelf.add(tracesOf("a") + tracesOf("b") + tracesOf("c"));
    const auto before = trials();
    EXPECT_EQ(trials(), before);
    ASSERT_TRUE(shelf.library().trials().describe(2, {.note = "slow"}));
    ASSERT_TRUE(shelf.library().trials().remove(std::array<TrialId, 1>{3}));
    ASSERT_TRUE(shelf.library().trials().calibrate("b200", 1.25));
    ASSERT_EQ(trials()->trials.size(), 2);
    EXPECT_EQ(last->find(1), before->find(1));
    EXPECT_EQ(last->find(2)->note, "slow");
    EXPECT_EQ(last->calibrations.of(GpuId("NVIDIA B200 180GB HBM3e")), 1.25);
    EXPECT_EQ(last->calibrations.of(GpuId("NVIDIA GB200")), 1);
}

TEST_F(TrialStore, ATrialKeepsAllThatItHoldsAndNeverMerges) {
    Trial trial = generalTrial();
    trial.id = *shelf.library().trials().add(trial);
    EXPECT_NE(*shelf.library().trials().add(trial), trial.id);
    const auto stored = *shelf.library().trials().find(trial.id);
    trial.addedAt = stored->addedAt;
    EXPECT_TRUE(*stored == trial);
    EXPECT_EQ(trials()->find(trial.id)->sweep, "tiles");
    EXPECT_EQ(*shelf.library().trials().find(9), nullptr);
}

TEST_F(TrialStore, ASourceIsStoredOnceAndGoesWithItsLastTrial) {
    auto library = Library::open(folder.path("library"));
    SQLite::Database raw(folder.path("library"));
    const auto texts = [&] { return raw.execAndGet("SELECT count(*) FROM source_texts").getInt(); };
    auto edited = generalTrial();
    edited.sources[0].content += "// edited";
    ASSERT_TRUE(library->trials().add(generalTrial()) && library->trials().add(edited));
    EXPECT_EQ(texts(), 3);
    ASSERT_TRUE(library->trials().remove(std::array<TrialId, 1>{1}));
    EXPECT_EQ(texts(), 2);
    EXPECT_EQ((*library->trials().find(2))->sources, edited.sources);
}

TEST_F(TrialStore, DamagedCasesAreReportedAndNeverCrash) {
    auto library = Library::open(folder.path("library"));
    ASSERT_TRUE(library->trials().add(generalTrial()));
    SQLite::Database raw(folder.path("library"), SQLite::OPEN_READWRITE);
    raw.exec("PRAGMA synchronous = OFF");
    for (const auto& [table, column] :
         {std::pair{"trial_contents", "cases"}, {"trials", "parameters"}, {"trials", "times"}}) {
        const auto whole = raw.execAndGet(fmt::format("SELECT {} FROM {}", column, table)).getString();
        int refused = 0;
        for (std::size_t at = 0; at <= whole.size(); ++at) {
            auto bytes = whole;
            std::ranges::fill(std::span(bytes).subspan(at).first(at < whole.size() ? 1 : 0),
                              static_cast<char>(at * 37));
            SQLite::Statement update(raw, fmt::format("UPDATE {} SET {} = ?", table, column));
            update.bind(1, bytes.data(), static_cast<int>(bytes.size()));
            update.exec();
            refused += library->trials().find(1) && library->trials().list() ? 0 : 1;
        }
        EXPECT_GT(refused, 0) << column;
        EXPECT_TRUE(library->trials().find(1)) << column;
    }
}

TEST_F(TrialStore, ManyFilesKeepTheirOrderAndABadOneCostsOnlyItself) {
    for (int i = 1000; i < 3500; ++i) {
        const auto traces = tracesOf(std::to_string(i));
        folder.write(fmt::format("{}.jsonl", i), i == 1500   ? traces + wholeBoard()
                                                 : i == 2000 ? "\x1F\x8B" + traces
                                                             : traces);
    }
    const auto& report = shelf.add(Input::file(folder.path()));
    EXPECT_EQ(std::tuple(report.trials.added, report.runsAdded, report.rejected), std::tuple(2499, 3, 1));
    EXPECT_EQ(trials()->trials.size(), 2499);
    EXPECT_TRUE(std::ranges::is_sorted(last->trials, {}, &ListedTrial::solution));
}

TEST_F(TrialStore, ACancelledImportCountsJustWhatItKept) {
    for (int i = 0; i < 10; ++i) {
        folder.write(fmt::format("{}.jsonl", i), tracesOf(std::to_string(i)));
    }
    std::stop_source stop;
    const auto report = shelf.library().import(
        std::array{Input::file(folder.path())},
        {stop.get_token(), [&](double done) { return done > 0.45 && stop.request_stop(); }});
    EXPECT_TRUE(report.cancelled);
    EXPECT_EQ(report.trials.added, 4);
    EXPECT_EQ(trials()->trials.size(), 4);
}

TEST_F(TrialStore, ARefusalChangesNothing) {
    shelf.add(tracesOf());
    const auto before = trials();
    for (const auto& bad : std::initializer_list<TrialCase>{
             {.parameters = {{" ", 1}}}, {.medianNs = HUGE_VAL}, {.metrics = {{"bytes", "B", HUGE_VAL}}}}) {
        Trial trial{{.operation = "op"}};
        trial.cases = {bad};
        EXPECT_FALSE(shelf.library().trials().add(trial));
    }
    EXPECT_FALSE(shelf.library().trials().remove(std::array<TrialId, 2>{1, 9}));
    EXPECT_FALSE(shelf.library().trials().describe(1, {std::string(201, 'x')}));
    EXPECT_FALSE(shelf.library().trials().calibrate("B200", 0));
    EXPECT_EQ(trials(), before);
}

} // namespace
} // namespace ks::test
