#include "models/items/digest_model.h"
#include "models/items/ranking_model.h"
#include "tests/app/gui/window_driver.h"

using namespace ks;
using namespace ks::test;

namespace {

const Entry ant{"Team Ant", 80'000, 0.8};
const Entry bee{"Team Bee", 100'000, 0.9};
const Entry cat{"Team Cat", 150'000, 0.6};
const Entry elsewhere{
    .author = "Team Dog", .latencyNs = 900'000, .score = 0.7, .operation = "zip_scan", .gpu = "Toy T200"};
const Entry unscored{.author = "<b>Eel</b> \x1b", .operation = "unscored_sum", .source = "other-board"};

struct Browser : WindowDriver {
    Browser() { paste(exportOf({ant, bee, cat, elsewhere, unscored})); }
};

QString clipboard() {
    return QApplication::clipboard()->text();
}

} // namespace

class BrowsingTest : public QObject {
    Q_OBJECT
private slots:
    void fromAGroupThroughTheChartToTheGapToTheLeader() {
        const Browser app;
        app.clickRow("groups", 1);
        QCOMPARE(app.text("groupTitle"), "Zip scan");
        app.clickPoint(bee.digest());
        QCOMPARE(app.text("groupTitle"), "Toy GEMM");
        QCOMPARE(app.find<QAbstractItemView>("groups")->currentIndex().row(), 0);
        QCOMPARE(app.find<QTableView>("ranking")->currentIndex().row(), 1);

        QCOMPARE(app.text("runValue"), "100.0 µs");
        QCOMPARE(app.text("runStanding"), "Rank 2 of 3 by latency · 1st by SOL score");
        for (const auto* part : {"Identity", "✓ 7 digests match", "Toy harness", "Canonical manifest",
                                 "The Toy Board makers", "CC0-1.0", "All results for Toy GEMM"}) {
            VERIFY_CONTAINS(app.text("runReport"), part);
        }
        app.click("citeButton");
        VERIFY_CONTAINS(clipboard(), bee.digest().text().c_str());

        app.clickTab("details", 1);
        QCOMPARE(app.column("digests", DigestModel::Outcome).count("✓ match"), 7);
        app.click("showText");
        VERIFY_CONTAINS(app.text("manifestText"), "\"mean\": 100000");
        app.click("showBytes");
        app.click("copyManifest");
        QCOMPARE(Digest::of(clipboard().toStdString()), bee.digest());
        app.clickRow("digests", 1);
        app.click("showTree");
        QTest::keyClicks(app.find("manifestFind"), "events");
        QCOMPARE(app.find<QTreeView>("manifestTree")->currentIndex().data().toString(), "timer");

        app.clickTab("details", 0);
        app.click("compareWithLeaderButton");
        QCOMPARE(app.text("verdict"), "1.25× slower than #1");
        QCOMPARE(app.text("verdictDetail"), "20.0 µs behind, needs 20.0% less time");
        app.click("rankByScore");
        QCOMPARE(app.text("verdict"), "This run is #1 by SOL score");
        QCOMPARE(app.column("ranking", RankingModel::Author), "Team Bee|Team Ant|Team Cat");
    }

    void theSameByKeyboardAlone() {
        const Browser app;
        app.search("zip");
        app.press("Return");
        QCOMPARE(app.selected(), elsewhere.digest());
        app.press("Ctrl+F");
        app.press("Esc");
        app.press("Down");
        app.press("Up");
        QCOMPARE(app.selected(), ant.digest());
        app.press("Ctrl+2");
        app.press("End");
        app.press("Return");
        QCOMPARE(app.text("verdict"), "1.88× slower than #1");
        app.press("Ctrl+C");
        QVERIFY2(clipboard().startsWith("Rank\tAuthor\tLatency") &&
                     clipboard().contains("\n3\tTeam Cat\t150.0 µs"),
                 qPrintable(clipboard()));
        app.press("Ctrl+3");
        app.press("Left");
        QCOMPARE(app.selected(), bee.digest());
        app.press("Alt+Left");
        QCOMPARE(app.selected(), cat.digest());
        app.press("Alt+Right");
        QCOMPARE(app.selected(), bee.digest());
        app.search(cat.digest().brief().c_str());
        app.press("Return");
        QCOMPARE(app.selected(), cat.digest());
    }

    void filtersWriteTheQueryAndKeepTheSelection() {
        const Browser app;
        app.clickRow("ranking", 2);
        app.click("contested");
        QCOMPARE(app.text("groupCount"), "1 of 3 groups");
        app.click("contested");
        app.choose("Toy T200");
        QCOMPARE(app.text("search"), "gpu:\"toy t200\"");
        QCOMPARE(app.column("groups", 0), "Zip scan");
        app.search("from:other-board");
        QVERIFY(app.find<QAction>("other-board")->isChecked());
        QTest::keyClicks(app.find("search"), " \"sum");
        app.settle();
        VERIFY_CONTAINS(app.text("queryProblem"), "not closed");
        QCOMPARE(app.column("groups", 0), "Unscored sum");
        app.search("stack:v9");
        VERIFY_CONTAINS(app.text("groupsEmpty"), "No run matches");

        auto* header = app.find<QTableView>("ranking")->horizontalHeader();
        app.clickAt(header->viewport(), {header->sectionSize(0) / 2, 10});
        QCOMPARE(app.column("ranking", RankingModel::Rank), "3|2|1");
        QCOMPARE(app.find<QTableView>("ranking")->currentIndex().row(), 0);
        QCOMPARE(app.selected(), cat.digest());
    }

    void chosenRunsCompareAcrossGroups() {
        const Browser app;
        app.clickRow("ranking", 2, 18);
        app.clickRow("ranking", 0);
        app.press("Space");
        QCOMPARE(app.text("verdict"), "1.88× faster than the first run");
        QCOMPARE(app.text("compareNotice"), "");
        app.clickRow("groups", 1);
        app.press("Ctrl+D");
        VERIFY_CONTAINS(app.text("compareNotice"), "differ in operation, workload and environment");
        QCOMPARE(app.find<QTableView>("comparison")->model()->columnCount(), 3);
        app.click("clearChosenButton");
        QCOMPARE(app.text("verdict"), "This run is #1 by latency");
    }

    void aMissingLeaderIsSaidAndAnotherGroupOffered() {
        const Browser app;
        const Entry paged{.author = "Team Fox", .latencyNs = 160'000, .score = 0.4, .stack = "v1"};
        app.paste(paged.page(6));
        VERIFY_CONTAINS(app.text("groupNotice"), "#1 is not in the library");
        QCOMPARE(app.column("ranking", RankingModel::Rank), "6 published");
        app.click("compareWithLeaderButton");
        QCOMPARE(app.text("verdict"), "This group's #1 is not in the library");
        app.click("compareOffer");
        QCOMPARE(app.text("verdict"), "2.00× the time of the first run");
        VERIFY_CONTAINS(app.text("compareNotice"), "Not comparable");
        QCOMPARE(app.text("groupOffer"), "Show Toy T100 · stack v2\n(not comparable)");
        app.click("groupOffer");
        QCOMPARE(app.selected(), ant.digest());
    }

    void theChartHoversZoomsAndPans() {
        const Browser app;
        app.click("scopeGroup");
        auto* plot = app.find<PlotView>("plot");
        QVERIFY(!plot->positionOf(elsewhere.digest()));
        const QPoint at = plot->positionOf(bee.digest()).value();
        QTest::mouseMove(plot->viewport(), at);
        QHelpEvent rest(QEvent::ToolTip, at, plot->viewport()->mapToGlobal(at));
        QApplication::sendEvent(plot->viewport(), &rest);
        QTest::qWait(400); // Longer than a tooltip takes to hide.
        VERIFY_CONTAINS(QToolTip::text(), "Team Bee");

        QWheelEvent wheel(at, at, {}, {0, 1200}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(plot->viewport(), &wheel);
        const QPoint zoomed = plot->positionOf(bee.digest()).value();
        QVERIFY((zoomed - at).manhattanLength() < 10); // The point stays under the pointer.
        QVERIFY(!plot->positionOf(cat.digest()));
        QTest::mousePress(plot->viewport(), Qt::LeftButton, {}, at);
        QTest::mouseMove(plot->viewport(), at + QPoint(40, 30));
        QTest::mouseRelease(plot->viewport(), Qt::LeftButton, {}, at + QPoint(40, 30));
        QCOMPARE(plot->positionOf(bee.digest()).value(), zoomed + QPoint(40, 30));
        QCOMPARE(app.selected(), ant.digest());
        app.click("resetZoom");
        QCOMPARE(plot->positionOf(bee.digest()).value(), at);

        app.clickTab("chartTabs", 1);
        app.clickPoint(cat.digest());
        QCOMPARE(app.selected(), cat.digest());
        for (int i = 0; i < 10; ++i) {
            app.press("=");
        }
        QVERIFY(plot->positionOf(cat.digest()) && plot->positionOf(bee.digest()) &&
                !plot->positionOf(ant.digest()));
    }

    void theReportsLinksLeadOn() {
        const Browser app;
        const Entry sibling{.author = "Team Fox", .rows = 128};
        app.paste(exportOf({sibling}));
        app.followLink("copy");
        QCOMPARE(clipboard(), ant.key().c_str());
        app.followLink("1 run · best");
        QCOMPARE(app.selected(), sibling.digest());
        app.followLink("Show the manifest");
        QVERIFY(app.find("digests")->isVisible());
    }

    void aGroupWithoutScoresShowsItsRankingAndNamesStayText() {
        const Browser app;
        app.clickRow("groups", 2);
        QCOMPARE(app.find<QTabBar>("chartTabs")->currentIndex(), 1);
        VERIFY_CONTAINS(app.text("chartNote"), "no SOL scores");
        VERIFY_CONTAINS(app.text("runReport"), "<b>Eel</b> \\u001b");
        for (const auto* label : app.window().findChildren<QLabel*>()) {
            QCOMPARE(label->textFormat(), Qt::PlainText);
        }

        app.press("Ctrl+4");
        app.press("Ctrl+A");
        app.press("Ctrl+C");
        VERIFY_CONTAINS(clipboard(), (unscored.digest().text() + "\n").c_str());
        VERIFY_CONTAINS(clipboard(), "unscored_sum");
        app.clickRow("groups", 0);
        QCOMPARE(app.find<QTabBar>("chartTabs")->currentIndex(), 0);
    }

    void itFitsALaptopAndEveryControlHasAName() {
        const WindowDriver app;
        for (int page = app.find<QTabBar>("pages")->count(); page-- > 0;) {
            app.clickTab("pages", page);
        }
        for (int tab = 0; tab < 4; ++tab) {
            app.clickTab("details", tab % 3);
            app.clickTab("chartTabs", tab);
            QVERIFY(QRect(0, 0, 1366, 700).contains(QRect({}, app.window().minimumSizeHint())));
        }
        for (auto* widget : app.window().findChildren<QWidget*>()) {
            if (widget->isEnabled() && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
                widget->focusProxy() == nullptr) {
                QVERIFY2(!widget->accessibleName().isEmpty(), widget->metaObject()->className());
            }
        }
    }
};

QTEST_MAIN(BrowsingTest)
#include "browsing_test.moc"
