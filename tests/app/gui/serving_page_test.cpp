#include "tests/app/gui/window_driver.h"
#include "tests/support/serving_fixtures.h"

using namespace ks;
using namespace ks::test;

class ServingPageTest : public QObject {
    Q_OBJECT
private slots:
    void leadsFromACohortToARunAndItsCitation() {
        const WindowDriver app;
        app.press("Alt+5");
        QCOMPARE(app.text("cohortsTitle"), "0 cohorts");
        const Served ant;
        const Served later{.submitter = "Cat Labs", .tokensPerSecond = 1500, .round = "v2.0"};
        app.paste(exportOf({Entry()}) + jsonLines(servingRows({ant, {"<b>Bee</b>", 1200}, later})));
        app.press("Alt+5");
        QCOMPARE(app.column("cohorts", "Runs"), "2|1");
        QCOMPARE(app.column("servingRuns", "Throughput"), "1,200.25 tokens/s|1,000.25 tokens/s");
        VERIFY_CONTAINS(app.find<QTextBrowser>("servingReport")->toPlainText(), "<b>Bee</b>");
        VERIFY_CONTAINS(app.text("cohortsNote"), "fictional mark");

        const auto* chart = app.find<PlotView>("servingPlot");
        app.clickAt(chart->viewport(), chart->positionOf(Digest::parse(ant.digest()).value()).value());
        QCOMPARE(app.text("servingStanding"), "1,000.25 tokens/s · Rank 2 of 2");
        QCOMPARE(app.text("servingDigests"), "✓ 6 digests match");
        app.click("citeServing");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), QString::fromStdString(ant.digest()));

        app.click("viewAcross");
        QCOMPARE(app.column("servingRuns", "Round"), "v2.0|v1.0");
        app.click("exportServingChart");
        VERIFY_CONTAINS(QString::fromStdString(app.saveAs("across.svg")), "Not comparable");

        app.click("viewCohort");
        app.find("servingRound")->setFocus();
        app.press("End");
        QCOMPARE(app.column("servingRuns", "Submitter"), "Cat Labs");
        app.fill("servingFilter", "ant");
        QCOMPARE(app.text("cohortsTitle"), "0 cohorts");
        QVERIFY(!app.find("servingPlot")->isVisible());
    }
};

QTEST_MAIN(ServingPageTest)
#include "serving_page_test.moc"
