#include "models/base/text.h"
#include "models/formats/inspection.h"
#include "models/formats/note_file.h"
#include "models/library/trial_store.h"
#include "models/trials/assessor.h"
#include "tests/app/gui/window_driver.h"
#include "tests/support/board_fixtures.h"
#include "tests/support/general_trial.h"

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

    bool legendHas(const QString& name, const char* plot = "trialPlot") const {
        return std::ranges::count(find<PlotView>(plot)->legendEntries(), name, &Legend::Entry::name) > 0;
    }
    int trialCount() const { return find<QTableView>("trials")->model()->rowCount(); }
};

std::string manyTraces(int trials) {
    const auto line = trace(8, 0.02).dump();
    std::string traces;
    for (int i = 0; i < trials; ++i) {
        traces += replaced(line, "\"mine\"", fmt::format("\"{}\"", i)) + '\n';
    }
    return traces;
}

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
        QCOMPARE(app.column("trialTable", "To gain"), "0.1667|0.1522");
        QVERIFY(app.find<PlotView>("trialPlot")->positionOf(TrialId{1}));
        QVERIFY(app.legendHas("your trial") && app.legendHas("baseline's time") &&
                app.legendHas("bound's time"));
        QVERIFY(QRect(0, 0, 1366, 700).contains(QRect({}, app.window().minimumSizeHint())));

        app.fill("trialWhatIf", "22 us 0.9");
        VERIFY_CONTAINS(app.text("trialWhatIfAnswer"), "2nd by latency and 1st by SOL score");
        QTRY_VERIFY(app.legendHas("what-if latency"));

        // It stands on the group's chart too, but in no ranking.
        app.click("showTrialGroup");
        QCOMPARE(app.column("ranking", "Author"), "Team Ant|Team Bee|Team Cat");
        QVERIFY(app.find("detailsDock")->isVisible());
        QVERIFY(app.window().minimumSizeHint().width() <= 1366);
        app.click("scopeGroup");
        app.fill("whatIf", "1 ms");
        VERIFY_CONTAINS(app.text("whatIfAnswer"), "4th by latency");
        app.clickPoint(TrialId{1});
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
        QCOMPARE(app.column("trialTable", "Geomean"), "30.0 µs|60.0 µs");
        QVERIFY(app.legendHas("#1 by latency"));
        auto* plot = app.find<PlotView>("trialPlot");
        app.clickAt(plot->viewport(), plot->positionOf(TrialId{1}).value());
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

    void aTrialWithoutTimesShowsItsMetricsAndProvenance() {
        WindowDriver app;
        QVERIFY(Library::open(app.folder.path("library"))->trials().add(generalTrial()));
        app.press("Alt+6");
        QTRY_COMPARE_WITH_TIMEOUT(app.text("trialTitle"), "first", patienceMs);
        QCOMPARE(app.column("trialTable", "Status"), "incorrect numerical|passed|unchecked|passed|skipped");
        QCOMPARE(app.column("trialTable", "bandwidth"), "–|812.5 GB/s|–|812.5 GB/s|–");
        app.clickTab("trialTabs", 4);
        VERIFY_CONTAINS(app.column("trialTable", "Value"), "with uncommitted changes");
    }

    void aSelectionOutlivesFilteringAndWhatArrives() {
        std::string traces;
        for (int i = 0; i < 700; ++i) {
            traces += tracesOf(fmt::format("{} {}", i % 100 == 0 ? "keep" : "drop", i), 0.02 + i * 1e-5);
        }
        const KernelAuthor app(traces);
        app.clickTab("trialTabs", 2);
        QVERIFY(app.legendHas("took no record") && app.legendHas("your trial"));
        app.clickRow("trials", 1);
        QCOMPARE(app.find<QTableView>("trialTable")->currentIndex().row(), 1);

        app.search("drop");
        app.clickRow("trials", 0);
        app.press("Ctrl+A");
        app.search("");
        std::ignore = Library::open(app.folder.path("library"))
                          ->import(std::array{Input::text("later", tracesOf("later"))});
        QTRY_COMPARE_WITH_TIMEOUT(app.trialCount(), 701, patienceMs);
        app.click("removeTrial");
        app.click("proceed");
        QCOMPARE(app.column("trials", "Trial"),
                 "later|keep 600|keep 500|keep 400|keep 300|keep 200|keep 100|keep 0");
    }

    void theEndOfManyLongNotesCanBeReached() {
        const KernelAuthor app(tracesOf());
        std::vector<Note> notes;
        notes.reserve(300);
        for (int i = 0; i < 300; ++i) {
            notes.push_back({.id = fmt::format("{:08}", i),
                             .text = std::to_string(i) + replaced(std::string(60, ' '), " ", " words")});
        }
        app.drop(app.folder.write("notes", noteFileText(notes)), "pages");
        app.press("Alt+8");
        app.clickRow("notes", 0);
        app.press("End");
        const auto* table = app.find<QTableView>("notes");
        QCOMPARE(table->currentIndex().row(), 299);
        QTRY_VERIFY(table->rowHeight(299) > 2 * table->verticalHeader()->defaultSectionSize());
        QTRY_VERIFY(table->rowViewportPosition(299) + table->rowHeight(299) <= table->viewport()->height());
    }

    void noHiddenPageKeepsAReplacedSnapshot() {
        const KernelAuthor app(tracesOf());
        const std::weak_ptr<const Snapshot> old = app.selection().snapshot();
        app.clickTab("trialTabs", 2);
        for (const char* keys : {"Alt+2", "Alt+3", "Alt+4", "Alt+5", "Alt+8", "Alt+1", "Ctrl+H", "Ctrl+5",
                                 "Ctrl+6", "Ctrl+4", "Alt+7"}) {
            app.press(keys);
        }
        app.drop(app.folder.write("more", Entry().page(1)), "pages");
        QVERIFY(app.selection().snapshot() != old.lock());
        QTRY_VERIFY(old.expired());
        app.press("Alt+6");
        QCOMPARE(app.column("trialTable", "Geomean"), "30.0 µs");
    }

    void aFormatCanBeNamedInTheFileMenu() {
        const WindowDriver app;
        app.choose("openAs-traces");
        app.answer(app.folder.write("mixed", tracesOf() + wholeBoard()));
        VERIFY_CONTAINS(app.text("statusMessage"), "Added 1 trial · 3 refused");
    }

    void aRenameDoesNotWaitUntilAWatchedFolderHasCaughtUp() {
        const KernelAuthor app(tracesOf());
        app.folder.write("out/search.jsonl", manyTraces(20'000));
        auto& session = const_cast<LibrarySession&>(app.window().library());
        const auto count = [&] { return session.assessor()->trials().trials.size(); };
        std::size_t countOnAnswer = 0;
        const QObject receiver;
        connect(
            &session, &LibrarySession::trialsChanged, &receiver,
            [&] {
                session.perform([](Library& library) { return library.trials().describe(1, {"renamed"}); },
                                &session, [&](const auto&) { countOnAnswer = count(); });
            },
            Qt::SingleShotConnection);
        app.click("watchFolder");
        app.answer(app.folder.path("out"));
        QTRY_VERIFY_WITH_TIMEOUT(app.text("statusMessage").contains("Added 20,000 trials"), patienceMs);
        QVERIFY(countOnAnswer > 1 && countOnAnswer < 3000);
    }

    void aWatchedFolderNeverWritesIntoTheNextLibrary() {
        const KernelAuthor app(tracesOf());
        app.folder.write("out/search.jsonl", manyTraces(5000));
        auto& session = const_cast<LibrarySession&>(app.window().library());
        const auto other = app.folder.path("other");
        // Between one slice of trials and the next. The pause lets the worker reach that slice before the
        // window hears of the move.
        connect(
            &session, &LibrarySession::trialsChanged, &session,
            [&] {
                session.open(other);
                QTimer::singleShot(0, &session, [] { QThread::msleep(1000); });
            },
            Qt::SingleShotConnection);
        app.click("watchFolder");
        app.answer(app.folder.path("out"));
        QTRY_VERIFY_WITH_TIMEOUT(session.path() == other, patienceMs);
        app.settle();
        QCOMPARE(session.assessor()->trials().trials.size(), 0U);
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
