#include "models/formats/inspection.h"
#include "tests/app/gui/window_driver.h"
#include "tests/support/board_fixtures.h"
#include "views/charts/trial_plots.h"

using namespace ks;
using namespace ks::test;

namespace {

/// The window with the fictional board, and then with these traces dropped on it.
class KernelAuthor : public WindowDriver {
public:
    explicit KernelAuthor(const std::string& traces, const std::string& records = wholeBoard()) {
        drop(folder.write("records", records), "pages");
        drop(folder.write("traces.jsonl", traces), "pages");
    }

    bool legendHas(const Legend::Entry& entry, const char* plot = "trialPlot") const {
        return std::ranges::count(find<PlotView>(plot)->legendEntries(), entry) > 0;
    }
    int trialCount() const { return find<QListView>("trials")->model()->rowCount(); }
};

constexpr int patienceMs = 60'000;

} // namespace

class ResultsTest : public QObject {
    Q_OBJECT
private slots:
    void aDroppedTraceFileLeadsToTheGapToTheLeader() {
        const KernelAuthor app(tracesOf("<b>mine</b>"));
        QCOMPARE(app.text("trialTitle"), "<b>mine</b>");
        QCOMPARE(app.text("trialVerdict"), "Complete");
        QCOMPARE(app.text("trialGeomean"), "30.0 µs");
        QCOMPARE(app.text("trialScore"), "0.6812");
        QCOMPARE(app.text("trialRank"), "3rd");
        VERIFY_CONTAINS(app.text("latencyGap"), "1.50× slower than #1 by latency (Team Ant, 20.0 µs)");
        VERIFY_CONTAINS(app.text("scoreGap"), "0.1688 below #1 by SOL score (Team Bee, 0.8500)");
        VERIFY_CONTAINS(app.text("trialCaveat"), "1,500 MHz");
        QCOMPARE(app.column("trialTable", "Loses"), "0.1667|0.1522");
        QVERIFY(app.find<PlotView>("trialPlot")->positionOf(keyOfItem(1)));
        QVERIFY(app.legendHas(Marker::Own) && app.legendHas(Guide::BaselineTime) &&
                app.legendHas(Guide::BoundTime));
        QVERIFY(QRect(0, 0, 1366, 700).contains(QRect({}, app.window().minimumSizeHint())));

        app.fill("trialWhatIf", "22 us 0.9");
        VERIFY_CONTAINS(app.text("trialWhatIfAnswer"), "2nd by latency and 1st by SOL score");
        QVERIFY(app.legendHas(Guide::WhatIfTime));

        // It stands on the group's chart too, but in no ranking.
        app.click("showTrialGroup");
        QCOMPARE(app.column("ranking", "Author"), "Team Ant|Team Bee|Team Cat");
        QVERIFY(app.find("detailsDock")->isVisible());
        QVERIFY(app.window().minimumSizeHint().width() <= 1366);
        app.click("scopeGroup");
        app.fill("whatIf", "1 ms");
        VERIFY_CONTAINS(app.text("whatIfAnswer"), "4th by latency");
        app.clickPoint(keyOfItem(1));
        QCOMPARE(app.text("trialRank"), "3rd");
    }

    void theRealTraceIsThirdOrLower() {
        if (realData().empty()) {
            QSKIP("KERNELSCOPE_REAL_DATA is not set");
        }
        const WindowDriver app({QString::fromStdString(realExport())});
        app.drop(realData("traces/b200-038-official-figures.jsonl"), "plot");
        QCOMPARE(app.text("trialRank"), "3rd or lower");
        VERIFY_CONTAINS(app.text("latencyGap"),
                        "1.21× slower than the best known by latency (Geometric, 23.5 µs)");
        VERIFY_CONTAINS(app.text("trialNotice"), "lacks this problem's baselines and bounds");
        app.drop(realData("leaderboard/kernel-038.json"), "trialPlot");
        QCOMPARE(app.text("trialScore"), "0.5311");
        QCOMPARE(app.text("trialFaster"), "10/16");
        VERIFY_CONTAINS(app.text("trialCaveat"), "Only 2 entries are known");
    }

    void calibrationMovesTheProjectionAndIsKept() {
        KernelAuthor app(tracesOf());
        const auto snapshot = app.selection().snapshot();
        app.find<QDoubleSpinBox>("calibration")->setFocus();
        app.fill("calibration", "2");
        app.press("Return");
        QCOMPARE(app.text("trialRank"), "4th");
        QCOMPARE(app.text("trialGeomeanCaption"), "60.0 µs calibrated");
        QCOMPARE(app.selection().snapshot(), snapshot);
        app.press("Ctrl+Shift+E");
        VERIFY_CONTAINS(QString::fromStdString(app.saveAs("chart.svg")), "own times calibrated ×2");
        app.start();
        app.press("Alt+6");
        QCOMPARE(app.text("trialScore"), "0.4500");
    }

    void aFailedCaseShowsItsLogAndGivesNoProjection() {
        const KernelAuthor app(
            jsonLines({trace(8, 0.02),
                       trace(64, 0, {{"status", "RUNTIME_ERROR"}, {"log", "<i>illegal</i>\naddress"}})}));
        QCOMPARE(app.text("trialVerdict"), "Failed");
        QCOMPARE(app.text("trialRank") + app.text("trialScore") + app.text("latencyGap"), "");
        VERIFY_CONTAINS(app.text("trialNotice"), "No score and no projection");
        QCOMPARE(app.column("trialTable", "Status"), "runtime error|passed");
        QCOMPARE(app.text("caseLog"), "Rows=64 · runtime error\n<i>illegal</i>\naddress");
    }

    void boundsAloneGiveAScoreWhileTheSampleIsShown() {
        const KernelAuthor app(tracesOf(), problemReply().dump());
        QCOMPARE(app.text("trialScore"), "0.6812");
        VERIFY_CONTAINS(app.text("trialNotice"), "No projection: the library has no #1");
    }

    void trialsAreComparedChartedRenamedAndRemoved() {
        const KernelAuthor app(tracesOf("slow", 0.04, 0.09) + tracesOf("fast"));
        app.clickTab("trialTabs", 3);
        VERIFY_CONTAINS(app.text("trialHeadline"), "Trial 2 takes 0.50× the time of trial 1");
        QCOMPARE(app.column("trialTable", "Verdict"), "noise unknown|noise unknown");
        app.clickTab("trialTabs", 2);
        QCOMPARE(app.column("trialTable", "Geomean"), "60.0 µs|30.0 µs");
        QVERIFY(app.legendHas(Guide::LeaderLevel));
        auto* plot = app.find<PlotView>("trialPlot");
        app.clickAt(plot->viewport(), plot->positionOf(keyOfItem(1)).value());
        QCOMPARE(app.text("trialTitle"), "slow");

        app.click("editTrial");
        app.fill("trialNameField", "naive");
        app.fill("trialNoteField", "no tiling");
        app.click("formProceed");
        QCOMPARE(app.text("trialTitle"), "naive");
        VERIFY_CONTAINS(app.text("trialSubtitle"), "no tiling");
        app.click("removeTrial");
        app.click("proceed");
        QCOMPARE(app.trialCount(), 1);
        QCOMPARE(app.text("trialTitle"), "fast");
        app.search("naive");
        VERIFY_CONTAINS(app.text("resultsEmpty"), "No trial matches");
    }

    void tablesChartsAndSubmissionsAreExported() {
        const KernelAuthor app(tracesOf());
        app.click("exportTrialTable");
        VERIFY_CONTAINS(QString::fromStdString(app.saveAs("cases.csv")), "Rows=64,,true,passed,true,45000");
        app.clickTab("trialTabs", 1);
        app.press("Ctrl+Shift+E");
        VERIFY_CONTAINS(QString::fromStdString(app.saveAs("cases.svg")), "not official results");

        app.click("exportSubmission");
        app.fill("submissionRepository", "ftp://nowhere");
        app.click("formProceed");
        VERIFY_CONTAINS(app.text("formProblem"), "https://");
        app.fill("submissionRepository", "");
        app.click("formProceed");
        const Input bundle = Input::text("bundle", app.saveAs("submission.json"));
        const auto inspection = inspect({&bundle, 1}, Severity::Error);
        QVERIFY(inspection.problems.empty());
        QCOMPARE(std::ranges::count(inspection.manifests, Kind::BenchmarkRun, &FoundManifest::kind), 3);
    }

    void aWatchedFolderBringsTrialsAsTheyAreWritten() {
        KernelAuthor app(tracesOf("by hand"));
        app.folder.write("out/readme.txt", "no traces here");
        app.click("watchFolder");
        app.answer(app.folder.path("out"));
        VERIFY_CONTAINS(app.text("watchedFolder"), "Watching");
        app.folder.write("out/deep/run.jsonl", trace(8, 0.02).dump() + '\n');
        QTRY_COMPARE_WITH_TIMEOUT(app.text("trialVerdict"), "Incomplete", patienceMs);
        app.folder.write("out/deep/run.jsonl", tracesOf());
        QTRY_COMPARE_WITH_TIMEOUT(app.text("trialVerdict"), "Complete", patienceMs);
        QCOMPARE(app.trialCount(), 2);

        // The next start finds what was written meanwhile, and leaves a removed trial removed.
        app.click("removeTrial");
        app.click("proceed");
        app.start();
        app.folder.write("out/later.jsonl", tracesOf("later"));
        app.press("Alt+6");
        QTRY_COMPARE_WITH_TIMEOUT(app.text("trialTitle"), "later", patienceMs);
        QCOMPARE(app.trialCount(), 2);
        QVERIFY(!app.find("problemsDock")->isVisible());
        app.click("watchFolder");
        QCOMPARE(app.text("watchedFolder"), "");
    }

    void refreshingAProblemBringsItsBoard() {
        WindowDriver app;
        app.drop(app.folder.write("traces", tracesOf()), "plot");
        VERIFY_CONTAINS(app.text("trialNotice"), "no operation called 009_toy_norm");
        QVERIFY(app.server.requests().empty());
        app.click("refreshTrialProblem");
        VERIFY_CONTAINS(app.text("statusMessage"), "could not be refreshed");
        QVERIFY(app.find("problemsDock")->isVisible());

        const std::string page = "/api/submissions?kernel_id=77&limit=50&offset=0";
        app.server.serve("/api/kernels", {Json{{"data", {{"kernels", {problemReply()["data"]}}}}}.dump()});
        app.server.serve("/api/kernels/77", {problemReply().dump()});
        app.server.serve(page, {entriesReply({{1, "Team Ant", 0.04, 0.6}})});
        app.click("refreshTrialProblem");
        QCOMPARE(app.text("trialRank"), "1st of those known");

        app.server.serve(page, {entriesReply({{2, "Team Bee", 0.02, 0.9}, {1, "Team Ant", 0.04, 0.6}})});
        app.click("showTrialGroup");
        VERIFY_CONTAINS(app.text("groupPartial"), "only the best known");
        app.server.serve(
            "/api/leaderboard/kernel/77/B200?evaluation_stack_version=v1.1",
            {rankingReply(
                {{0, "Team Owl", 0.01, 0.95}, {2, "Team Bee", 0.02, 0.9}, {1, "Team Ant", 0.04, 0.6}})});
        const auto selected = app.selected();
        app.click("refreshProblem");
        QCOMPARE(app.column("ranking", "Author"), "Team Owl|Team Bee|Team Ant");
        QCOMPARE(app.text("groupPartial"), "");
        QCOMPARE(app.selected(), selected);
        VERIFY_CONTAINS(app.text("groupSubtitle"), "Official ranking of");
    }
};

QTEST_MAIN(ResultsTest)
#include "results_test.moc"
