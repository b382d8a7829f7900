#include "models/base/text.h"
#include "tests/app/gui/window_driver.h"
#include "tests/support/board_fixtures.h"
#include "tests/support/versions.h"

using namespace ks;
using namespace ks::test;

namespace {

class Week : public WindowDriver {
public:
    explicit Week(int repeats = 1) { drop(writeWeek(folder, repeats), "pages"); }

    QAbstractItemModel& heat() const { return *find<QTableView>("caseHeatmap")->model(); }

    void clickCell(int row, int version) const {
        auto* view = find<QTableView>("caseHeatmap");
        clickAt(view->viewport(), view->visualRect(heat().index(row, version - 1)).center());
    }

    void importElsewhere(const std::string& traces) const {
        std::ignore = Library::open(folder.path("library"))->import(std::array{Input::text("later", traces)});
    }
};

constexpr int patienceMs = 60'000;

} // namespace

class VersionsTest : public QObject {
    Q_OBJECT
private slots:
    void aPlantedRegressionIsReachedWithOneClick() {
        const Week app;
        VERIFY_CONTAINS(app.text("trialHeadline"), "Version 13 regressed: 4 cases slower");
        QCOMPARE(app.column("trialTable", "Remark").split('|').filter("▲").size(), 1);
        QCOMPARE(app.heat().headerData(regressedVersion - 1, Qt::Horizontal), "▲13");
        QVERIFY(
            app.column("caseHeatmap", regressedVersion - 1).contains(QRegularExpression(R"((\|\+2\d){4}$)")));
        QVERIFY(QRect(0, 0, 1366, 700).contains(QRect({}, app.window().minimumSizeHint())));

        app.clickCell(14, regressedVersion);
        VERIFY_CONTAINS(app.text("trialHeadline"), "Trial 13 takes 1.0");
        auto worst = app.column("trialTable", "rows").split('|').first(4);
        QCOMPARE(app.find<QTableView>("trialTable")->currentIndex().data(), "960");
        worst.sort();
        QCOMPARE(worst.join(' '), "1,024 832 896 960");
        VERIFY_CONTAINS(app.text("trialDiff"),
                        "2 -constexpr int tile = 128;\n   2 +constexpr int tile = 32;");
    }

    void repeatsPutIntervalsInTablesAndCharts() {
        const Week app(5);
        VERIFY_CONTAINS(app.column("trialTable", "vs previous"), "slower ±");
        app.clickCell(0, regressedVersion);
        QVERIFY(app.column("trialTable", "Verdict").startsWith("slower|slower|slower|slower|"));
        QVERIFY(app.column("trialTable", "Interval").startsWith("1.1") ||
                app.column("trialTable", "Interval").startsWith("1.2"));
        app.click("showRatios");
        QCOMPARE(std::ranges::count(app.find<PlotView>("trialPlot")->legendEntries(), "interval",
                                    &Legend::Entry::name),
                 1);
    }

    void aPinnedTrialIsWhatTheOthersAreSetAgainst() {
        Week app;
        app.clickRow("trials", 15);
        app.choose("pinTrial");
        app.start();
        app.press("Alt+6");
        QCOMPARE(app.column("trialTable", "vs pinned").split('|').at(15), "pinned");
        app.click("byDate");
        app.press("Ctrl+Shift+E");
        VERIFY_CONTAINS(QString::fromStdString(app.saveAs("story.svg")), "2026-05-");
        app.clickCell(0, 9);
        VERIFY_CONTAINS(app.text("trialHeadline"), "the time of trial 5,");
    }

    void trialsAreGroupedAndNewOnesComeIntoView() {
        const Week app;
        app.importElsewhere(tracesOf("other"));
        QTRY_COMPARE_WITH_TIMEOUT(app.text("trialTitle"), "other", patienceMs);
        QCOMPARE(app.column("stories", 0),
                 "All trials · 21 trials|009_toy_norm · B200 · 1 version|toy_scan · B200 · 20 versions");
        app.clickRow("stories", 2);
        VERIFY_CONTAINS(app.text("trialHeadline"), "20 versions");

        // Someone who studies an older version is not pulled away.
        app.clickRow("trials", 3);
        app.importElsewhere(tracesOf("newest"));
        QTRY_VERIFY_WITH_TIMEOUT(app.find("showNewTrial")->isVisible(), patienceMs);
        app.settle();
        VERIFY_CONTAINS(app.text("trialSubtitle"), "Your trial 17");
        app.click("showNewTrial");
        QCOMPARE(app.text("trialTitle"), "newest");
        app.clickRow("stories", 0);
        QCOMPARE(app.find<QTableView>("trials")->model()->rowCount(), 22);
    }

    void selectedTrialsStandSideBySide() {
        const Week app;
        app.clickRow("trials", 6);
        app.press("Shift+Down");
        VERIFY_CONTAINS(app.text("trialHeadline"), "the time of trial 14");
        app.press("Shift+Down");
        VERIFY_CONTAINS(app.text("trialHeadline"), "Estimate, with the best of each case");
        QVERIFY(app.column("trialTable", "Trial 12").split('|').last().startsWith("★"));
        app.clickRow("trials", 0);
        app.click("sideBySide");
        QCOMPARE(app.find<QTableView>("trialTable")->model()->columnCount(), 9);
    }

    void sourceIsAttachedAndRestored() {
        const Week app;
        app.choose("attachSource");
        app.click("proceed");
        app.answer(app.folder.write("kernel.cu", "<b>new</b>\n"));
        app.clickTab("trialTabs", 3);
        VERIFY_CONTAINS(app.text("trialDiff"), "+<b>new</b>");
        app.folder.write("back/readme", "");
        app.choose("restoreSource");
        app.answer(app.folder.path("back"));
        QCOMPARE(readFile(app.folder.path("back/kernel.cu")), "<b>new</b>\n");
    }

    void aGuessedLinkIsApproximateUntilItIsChosen() {
        const WindowDriver app;
        app.drop(app.folder.write("all", wholeBoard() + replaced(tracesOf("a") + tracesOf("b"), "009_", "")),
                 "pages");
        QCOMPARE(app.text("trialRank"), "≈ 3rd");
        app.click("chooseLink");
        app.click("formProceed");
        QCOMPARE(app.text("trialRank"), "3rd");
        app.clickRow("trials", 1);
        QCOMPARE(app.text("trialRank"), "3rd");
    }
};

QTEST_MAIN(VersionsTest)
#include "versions_test.moc"
