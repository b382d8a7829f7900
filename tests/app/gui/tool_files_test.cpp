#include "models/base/text.h"
#include "models/trials/assessor.h"
#include "tests/app/gui/window_driver.h"
#include "tests/support/tool_files.h"

using namespace ks;
using namespace ks::test;

namespace {

constexpr int patienceMs = 60'000;

bool isAsking() {
    return QApplication::activeModalWidget() != nullptr;
}

void watch(const WindowDriver& app) {
    app.press("Alt+6");
    app.click("watchFolder");
    app.answer(app.folder.path("watched"));
}

void pick(const WindowDriver& app, const char* box, int index) {
    app.find<QComboBox>(box)->setCurrentIndex(index);
    emit app.find<QComboBox>(box)->activated(index);
    app.settle();
}

} // namespace

class ToolFilesTest : public QObject {
    Q_OBJECT
private slots:
    void aPastedReplySaysWhereItWouldStandOnceItsGpuIsConfirmed() {
        const WindowDriver app;
        app.paste(gpuModeBoard("geomean"));
        app.paste(toolFiles().at("gpumode-reply"));
        QCOMPARE(app.find<QComboBox>("factGpu")->currentText(), "Toy T100");
        app.click("dismiss");
        QCOMPARE(app.text("wouldBe"), "");
        app.click("giveFacts");
        app.click("formProceed");
        VERIFY_CONTAINS(app.text("wouldBe"), "This would be 2nd");
        QVERIFY(!isAsking());
        QTRY_VERIFY_WITH_TIMEOUT(app.find<PlotView>("trialPlot")->positionOf(TrialId{1}), patienceMs);
    }

    void aTableIsAskedAboutOnceAndThenWatched() {
        const WindowDriver app;
        const std::string table = "N;Mine\n8;100,5\n64;400\n";
        app.paste(table);
        QVERIFY(!app.find("importTable")->isEnabled());
        VERIFY_CONTAINS(app.text("tableOutcome"), "has no unit");
        app.find<QComboBox>("tableUnit")->setCurrentText("gb/s");
        app.find<QComboBox>("tableGpu")->setCurrentText("Toy T100");
        app.click("importTable");
        app.settle();
        QCOMPARE(app.column("trialTable", "throughput"), "100.5 GB/s|400 GB/s");

        app.folder.write("watched/v2.csv", replaced(table, "400", "200"));
        watch(app);
        QTRY_VERIFY_WITH_TIMEOUT(app.text("trialHeadline").contains("Version 2 regressed"), patienceMs);
        QVERIFY(!isAsking());
        QCOMPARE(app.find<QTableView>("caseHeatmap")->model()->rowCount(), 2);

        app.folder.write("watched/other.csv", "rows,time_us\n8,20\n");
        QTRY_VERIFY_WITH_TIMEOUT(isAsking(), patienceMs);
        app.click("importTable");
        QTRY_COMPARE_WITH_TIMEOUT(app.window().library().assessor()->trials().trials.size(), 3U, patienceMs);
    }

    void everyToolsFileArrivesInAWatchedFolder() {
        const WindowDriver app;
        for (const auto& [format, content] : toolFiles()) {
            app.folder.write("watched/" + format, content);
        }
        watch(app);
        // A table of no known tool is only asked about if it is named as one.
        QTRY_COMPARE_WITH_TIMEOUT(app.window().library().assessor()->trials().trials.size(),
                                  toolFiles().size() - 1, patienceMs);
        QVERIFY(!isAsking());
    }

    void aProfileIsSearchedComparedAndAttached() {
        const WindowDriver app;
        app.paste(toolFiles().at("kernelbench-baseline"));
        app.drop(app.folder.write("v1.ncu-rep", ncuReport({{.kernel = "other"}, {}})), "pages");
        app.drop(app.folder.write("v2.ncu-rep", ncuReport({{.timeNs = 19'000, .memoryPercent = 80}})),
                 "pages");
        QCOMPARE(app.text("profileFigure"), "19.0 µs");
        QVERIFY(app.text("profileAdvice").startsWith("Estimated gain 30.0%: Coalescing"));
        VERIFY_CONTAINS(app.text("profileAdvice"), "A <b>wave</b>");
        QVERIFY(QRect(0, 0, 1366, 700).contains(QRect({}, app.window().minimumSizeHint())));
        app.fill("counterSearch", "registers");
        QCOMPARE(app.column("trialTable", "Counter"),
                 "Launch Statistics: Registers Per Thread (launch__registers_per_thread)");

        app.fill("counterSearch", "");
        pick(app, "otherProfile", 1);
        QCOMPARE(app.find<QComboBox>("otherLaunch")->currentIndex(), 1);
        QCOMPARE(app.text("profileFigure"), "20.0 µs → 19.0 µs");
        QVERIFY(app.column("trialTable", "Change").startsWith("+40.00 points|-5%|same"));

        app.click("attachLaunch");
        pick(app, "attachCase", 1);
        app.click("formProceed");
        app.paste(toolFiles().at("kernelbench-baseline"));
        app.clickTab("trialTabs", 6);
        VERIFY_CONTAINS(app.find<QComboBox>("profileLaunch")->currentText(),
                        "problem=2, name=Toy norm: launch 0 of trial 3");
        app.click("attachLaunch");
        QVERIFY(!app.find<QTabBar>("trialTabs")->isTabVisible(6));
    }
};

QTEST_MAIN(ToolFilesTest)
#include "tool_files_test.moc"
