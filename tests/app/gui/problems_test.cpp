// Saying why: a problem's page, a trial's limits, the kernel for a shape, and the leader's code.
#include "models/base/text.h"
#include "tests/app/gui/window_driver.h"
#include "tests/support/board_fixtures.h"
#include "tests/support/gemm_fixtures.h"

using namespace ks;
using namespace ks::test;

namespace {

const GemmRun ant{.code = "import toy\ntile = 64  # <b>fast</b>\n", .license = "MIT"};
const GemmRun bee{.author = "bee", .latencyNs = 120'000, .code = "import toy\ntile = 32\n"};
const GemmRun small{.m = 16, .latencyNs = 8000};

std::string board() {
    return wideReply(0.001, 0.016).dump() + '\n' +
           entriesReply({{1, "Team Ant", 0.008}, {2, "Team Bee", 0.01, 0.7}});
}

Digest digestOf(const GemmRun& run) {
    return Digest::parse(run.digest()).value();
}

QString legendOf(const WindowDriver& app, const char* plot) {
    QStringList names;
    for (const auto& entry : app.find<PlotView>(plot)->legendEntries()) {
        names << entry.name;
    }
    return names.join('|');
}

} // namespace

class ProblemsTest : public QObject {
    Q_OBJECT
private slots:
    void aRunLeadsToWhatItsProblemComputesAndWhatLimitsIt() {
        const WindowDriver app;
        app.paste(board());
        VERIFY_CONTAINS(app.text("runDistance"), "2.00× the bound · 2.83× the estimated floor");
        app.press("Ctrl+P");
        QCOMPARE(app.text("problemDescription"), "Scales each row of a toy.");
        VERIFY_CONTAINS(
            app.text("problemLeader"),
            "Team Ant, at 8.00 µs: 2.00× the official bound (4.00 µs) and 2.83× the estimated memory floor");
        QCOMPARE(app.column("problemCases", "Limited by"), "too small|compute");
        QVERIFY(app.find("problemCases")->hasFocus());
        app.clickTab("problemParts", 1);
        QCOMPARE(app.column("problemTensors", "Name"), "x|y|width");
        VERIFY_CONTAINS(app.text("reference"), "return x * eps");
        const auto formats =
            app.find<QPlainTextEdit>("reference")->document()->firstBlock().layout()->formats();
        QCOMPARE(std::pair(formats.value(0).start, formats.value(0).length), std::pair(0, 3));

        app.click("rerunProblem");
        QCOMPARE(app.text("rerunTitle"), "Toy norm");
    }

    void theListOpensAProblemAndASearchLeadsBack() {
        const WindowDriver app;
        app.paste(board());
        app.paste(gemmExport({ant, bee, small}));
        app.press("Alt+3");
        QCOMPARE(app.column("room", "Room"), "2.00×|1.64×");
        app.clickRow("room", 1);
        app.press("Return");
        QCOMPARE(app.column("problemCases", "Limited by"), "memory|compute");
        VERIFY_CONTAINS(legendOf(app, "problemPlot"), "bf16 2,250 TFLOP/s");

        auto* plot = app.find<PlotView>("problemPlot");
        app.clickAt(plot->viewport(), plot->positionOf(digestOf(small)).value());
        QCOMPARE(app.selected(), digestOf(small));
        VERIFY_CONTAINS(app.text("problemLeader"), "for m=16");
        app.press("Ctrl+Shift+E");
        VERIFY_CONTAINS(QString::fromStdString(app.saveAs("roofline.svg")), "FLOPs per byte");
        app.search("level:l1");
        QVERIFY(app.find("room")->isVisible());
        QCOMPARE(app.column("room", "Problem"), toyProblem);
    }

    void aDroppedFolderIsShownEvenBesideTheSample() {
        const WindowDriver app;
        app.folder.write("toy/workload.jsonl", toyWorkloads());
        app.drop(app.folder.write("toy/definition.json", toyDefinition().dump()), "plot");
        QCOMPARE(app.column("problemCases", "Bytes"), "8.00 MB|64.0 MB");
        QVERIFY(!app.find("showProblemGroup")->isVisible());
        app.clickTab("problemTabs", 0);
        QCOMPARE(app.column("room", "Problem"), toyProblem);
    }

    void aFormulaIsCheckedAndThenChangesThePage() {
        const WindowDriver app;
        app.paste(board());
        app.press("Ctrl+P");
        app.click("problemFormulas");
        app.fill("flopFormula", "cols");
        app.click("formProceed");
        VERIFY_CONTAINS(app.text("formProblem"), "The axes are");
        app.fill("flopFormula", "1000 * rows * width");
        app.click("formProceed");
        QCOMPARE(app.column("problemCases", "FLOPs"), "2.00 GFLOP|16.0 GFLOP");
    }

    void aTrialSaysWhichCaseToWorkOnAndDrawsItsStepFromTheLastVersion() {
        const WindowDriver app;
        app.paste(gemmExport({ant}) + gemmTraces("one", {{16, 0.02}, {4096, 0.9}}) +
                  gemmTraces("two", {{16, 0.005}, {4096, 0.2}}));
        app.clickTab("trialTabs", 5);
        VERIFY_CONTAINS(app.text("trialHeadline"), "Work on M=4096 first: it is compute-bound");
        QCOMPARE(app.column("trialTable", "Of peak"), "31%|85%");
        VERIFY_CONTAINS(legendOf(app, "trialPlot"), "your case, work estimated");
        VERIFY_CONTAINS(legendOf(app, "trialPlot"), "from the last version");
        app.clickRow("trialTable", 1, 20);
        VERIFY_CONTAINS(app.text("caseExplanation"), "memory-bound");
        app.click("showTrialProblem");
        app.clickTab("problemParts", 3);
        QCOMPARE(app.column("problemTrials", "Trial"), "two|one");
        app.clickRow("problemTrials", 1, 20);
        app.press("Return");
        QCOMPARE(app.text("trialTitle"), "one");
    }

    void anUnknownGpuIsGivenItsPeaksFromTheTrial() {
        const WindowDriver app;
        app.paste(gemmExport({ant}) + replaced(gemmTraces("one", {{16, 0.1}}), "NVIDIA_B200", "Toy T100"));
        app.clickTab("trialTabs", 5);
        VERIFY_CONTAINS(app.text("trialHeadline"), "peaks are not known");
        app.click("trialPeaks");
        app.fill("peak0", "500");
        app.click("formProceed");
        QCOMPARE(app.column("trialTable", "Of peak"), "68%");
        app.choose("showGpus");
        app.clickRow("gpus", 0, 20);
        app.click("resetGpu");
        QVERIFY(!app.column("gpus", "GPU").contains("Toy"));
    }

    void aShapeFindsItsNeighboursAndTheirCode() {
        WindowDriver app;
        app.server.serve(ant.target(), {.status = 500});
        app.paste(gemmExport({ant, bee, small}));
        app.press("Alt+3");
        app.clickTab("problemTabs", 2);
        app.fill("shapeOperation", "matmul");
        app.fill("shapeAxes", "M = 2300, n=4096");
        app.settle();
        QCOMPARE(app.column("shapes", "Time"), "100.0 µs|8.00 µs");
        app.click("usableSource");
        QCOMPARE(app.column("shapes", "Licence"), "MIT");

        app.click("shapeCode");
        VERIFY_CONTAINS(app.text("codeLinks"), "blob/0123abc/ant");
        QVERIFY(app.server.requests().empty());
        app.click("downloadCode");
        QTRY_VERIFY(app.text("codeStatus").contains("500"));
        app.server.serve(ant.target(), {ant.reply()});
        app.server.serve(bee.target(), {bee.reply()});
        app.click("downloadCode");
        QTRY_COMPARE(app.text("runCode"), "import toy\ntile = 64  # <b>fast</b>");
        VERIFY_CONTAINS(app.text("codeTerms"), "Licence: MIT");
        QTest::keyClick(app.find("codeAgainst"), Qt::Key_Down);
        app.settle();
        app.click("downloadCode");
        QTRY_VERIFY(app.text("codeDiff").contains("+tile = 32"));
    }

    void aLeaderboardEntrySaysThatItHasNoCode() {
        const WindowDriver app;
        app.paste(board());
        app.followLink("Source code");
        VERIFY_CONTAINS(app.text("codeStatus"), "publishes no code");
        QVERIFY(!app.find("downloadCode")->isVisible());
    }
};

QTEST_MAIN(ProblemsTest)
#include "problems_test.moc"
