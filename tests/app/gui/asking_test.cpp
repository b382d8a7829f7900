#include "tests/app/gui/window_driver.h"
#include "views/frame/search_field.h"

using namespace ks;
using namespace ks::test;

namespace {
const Entry ant{.author = "Ant", .latencyNs = 2000, .score = 0.5, .date = "2026-01-01"};
const Entry bee{.author = "Bee", .latencyNs = 1005, .score = 0.9, .date = "2026-01-11"};
const Entry antAgain{.author = "Ant", .latencyNs = 1000, .score = 0.8, .date = "2026-02-01"};
const Entry antLarge{.author = "Ant", .latencyNs = 6000, .rows = 512};
const Entry beeLarge{.author = "Bee", .latencyNs = 4000, .rows = 512};
const Entry antAlone{.author = "Ant", .operation = "zip_scan", .gpu = "Toy T200"};

struct Researcher : WindowDriver {
    Researcher() {
        drop(folder.write("export", exportOf({ant, bee, antAgain, antLarge, beeLarge, antAlone})), "plot");
    }
};
} // namespace

class AskingTest : public QObject {
    Q_OBJECT
private slots:
    void anotherTableTakingTheKeyboardLeavesTheSelection() {
        const Researcher app;
        app.paste(antLarge.digest().text());
        app.press("Ctrl+2");
        for (const auto* keys : {"Ctrl+H", "Alt+3", "Alt+1"}) {
            app.press(keys);
            QCOMPARE(app.selected(), antLarge.digest());
        }
    }

    void keysAndValuesAreCompleted() {
        const Researcher app;
        app.search("gp");
        QCOMPARE(app.column("suggestions", 0), "gpu:");
        app.press("Tab");
        QCOMPARE(app.column("suggestions", 0), "\"Toy T100\"|\"Toy T200\"");
        QCOMPARE(app.text("groupCount"), "3 groups");
        app.press("Down");
        app.press("Down");
        app.press("Return");
        QCOMPARE(app.text("search"), "gpu:\"Toy T200\" ");
        QCOMPARE(app.column("groups", 0), "Zip scan");
        QVERIFY(!app.find("suggestions")->isVisible());
    }

    void anErrorIsMarkedInPlaceAndTheLastGoodResultStays() {
        const Researcher app;
        auto* field = app.find<SearchField>("search");
        app.search("rows>100 autor:ant");
        VERIFY_CONTAINS(app.text("queryProblem"), "nearest is author");
        QCOMPARE(app.text("groupCount"), "1 of 3 groups");
        QVERIFY(std::abs(field->errorMark().width() - field->fontMetrics().horizontalAdvance("autor:ant")) <
                3);
        QVERIFY(std::abs(field->errorMark().right() -
                         field->inputMethodQuery(Qt::ImCursorRectangle).toRect().center().x()) < 3);
        app.press("Esc");
        QCOMPARE(app.text("queryProblem"), "");
        QVERIFY(field->errorMark().isEmpty());
    }

    void aSearchIsSavedAndOutlivesTheWindow() {
        Researcher app;
        app.search("rows>100");
        app.press("Ctrl+S");
        app.answer("Large");
        app.start();
        auto* menu = app.find<QToolButton>("savedSearches")->menu();
        emit menu->aboutToShow();
        VERIFY_CONTAINS(menu->actions().front()->text(), "Large");
        menu->actions().front()->trigger();
        app.settle();
        QCOMPARE(app.text("groupCount"), "1 of 3 groups");
        menu->findChild<QMenu*>()->actions().front()->trigger();
        app.settle();
        QVERIFY(app.selection().notebook().searches.empty());
    }

    void historyHasAChartAndATable() {
        const Researcher app;
        app.press("Ctrl+H");
        QCOMPARE(app.column("chartTable", "Record"), "2.00 µs|1.00 µs|1.00 µs");
        QCOMPARE(app.column("chartTable", "Time saved"), "–|49.8%|0.5%");
        VERIFY_CONTAINS(app.text("chartNote"),
                        "fell 2 times, from 2.00 µs on 2026-01-01 to 1.00 µs on 2026-02-01");
        const auto* plot = app.find<PlotView>("plot");
        const QPoint step = *plot->positionOf(bee.digest()) - *plot->positionOf(ant.digest());
        QVERIFY(step.x() > 0 && step.y() > 0);
        app.clickPoint(ant.digest());
        QCOMPARE(app.find<QTableView>("chartTable")->currentIndex().row(), 0);
        app.clickRow("chartTable", 1);
        QCOMPARE(app.selected(), bee.digest());
        app.clickTab("chartTabs", 1);
        QVERIFY(app.find("ranking")->isVisible() && !app.find("chartTable")->isVisible());
    }

    void standingsAndOpeningsLeaveOutReplacedStacksUntilAsked() {
        const Researcher app;
        app.drop(app.folder.write("old", exportOf({{.author = "Cat", .stack = "v1"}})), "plot");
        app.press("Alt+2");
        QCOMPARE(app.text("currentStandings"), "Current stacks only (1 group left out)");
        QCOMPARE(app.column("standings", "Author"), "Ant|Bee");
        app.click("currentStandings");
        VERIFY_CONTAINS(app.column("standings", "Author"), "Cat");
        app.press("Alt+3");
        app.clickTab("problemTabs", 1);
        VERIFY_CONTAINS(app.column("openings", "Holder"), "Cat");
        app.click("currentOpenings");
        QVERIFY(!app.column("openings", "Holder").contains("Cat"));
    }

    void openingsFollowRankBy() {
        const Researcher app;
        app.press("Alt+3");
        app.clickTab("problemTabs", 1);
        app.search("toy_gemm rows=64");
        QCOMPARE(app.column("openings", "Holder"), "Ant");
        app.click("rankByScore");
        QCOMPARE(app.column("openings", "Holder"), "Bee");
        QCOMPARE(app.column("openings", "Margin"), "11.1%");
    }

    void aHistoryOfOneRecordHasDatesAndEndsWithTheCatalog() {
        const Researcher app;
        app.paste(antAlone.digest().text());
        app.press("Ctrl+H");
        VERIFY_CONTAINS(app.text("chartNote"), "It still stood on 2026-04-01");
        QCOMPARE(app.column("chartTable", "Held for"), "30 days or more");
    }

    void scalingHasALineForEachImplementation() {
        const Researcher app;
        app.choose("showScaling");
        QCOMPARE(app.column("chartTable", "rows"), "64|64|512|512");
        VERIFY_CONTAINS(app.text("chartNote"), "2 cases and 2 implementations");
        const auto entries = app.find<PlotView>("plot")->legendEntries();
        QCOMPARE(
            std::ranges::count_if(entries, [](const auto& entry) { return entry.marker && entry.stroke; }),
            2);
        app.clickPoint(antLarge.digest());
        QCOMPARE(app.selected(), antLarge.digest());
        app.paste(antAlone.digest().text());
        VERIFY_CONTAINS(app.find("plot")->accessibleDescription(), "No two timed cases");
    }

    void standingsFollowTheSearchAndTheBasis() {
        const Researcher app;
        app.press("Alt+2");
        QCOMPARE(app.column("standings", "Author"), "Ant|Bee");
        QCOMPARE(app.column("standings", "Leads"), "2|1");
        QCOMPARE(app.column("standings", "Contested leads"), "1|1");
        app.click("rankByScore");
        QCOMPARE(app.column("standings", "Author"), "Bee|Ant");
        app.click("rankByLatency");
        app.search("zip");
        QCOMPARE(app.column("standings", "Entered"), "1");
    }

    void thisIsMeGivesAnAuthorTheirOwnTable() {
        Researcher app;
        app.press("Alt+2");
        app.clickRow("standings", 1);
        app.click("thisIsMe");
        app.start();
        app.press("Alt+2");
        QCOMPARE(app.column("standings", "Author"), "Ant|Bee (me)");
        QCOMPARE(app.column("entrant", "Rank"), "2 of 3|1 of 2");
        QCOMPARE(app.column("entrant", "Gap to #1"), "0.5%|0.0%");
        app.click("viewMissing");
        QCOMPARE(app.column("entrant", "Operation"), "Zip scan · rows=64");
        app.click("viewVersus");
        QCOMPARE(app.column("entrant", "Outcome"), "behind|ahead");
        app.clickRow("entrant", 1);
        app.press("Return");
        QCOMPARE(app.selected(), beeLarge.digest());
        QVERIFY(app.find("ranking")->isVisible() && app.find("groups")->isVisible());
    }

    void openingsSortByAnyColumn() {
        const Researcher app;
        app.clickPage("Problems");
        app.clickTab("problemTabs", 1);
        QCOMPARE(app.text("openingsTitle"), "3 records, of which 1 held by under 1%");
        QCOMPARE(app.column("openings", "Margin"), "0.50%|50.0%|–");
        app.clickHeading("openings", "Margin");
        app.clickHeading("openings", "Margin");
        QCOMPARE(app.column("openings", "Margin"), "50.0%|0.50%|–");
        app.clickRow("openings", 0);
        QCOMPARE(app.selected(), beeLarge.digest());
        app.search("margin<1%");
        QCOMPARE(app.column("openings", "Holder"), "Ant");
    }

    void aNarrowListOfOpeningsGivesUpTheNextAuthorToShowTheHolder() {
        const WindowDriver app;
        const auto entry = [](const char* author, int latencyNs) {
            return Entry{.author = author,
                         .latencyNs = latencyNs,
                         .operation =
                             "a_very_long_name_of_an_operation_that_takes_most_of_a_row_in_a_narrow_window"
                             "_and_goes_on_for_so_long_that_it_takes_most_of_a_whole_page_as_well"};
        };
        app.paste(exportOf({entry("The Ants of Toy Town", 1000), entry("The Bees of Toy Town", 2000)}));
        app.clickPage("Problems");
        app.clickTab("problemTabs", 1);
        const auto* table = app.find<QTableView>("openings");
        const int holder = app.columnOf("openings", "Holder");
        const int next = app.columnOf("openings", "Next author");
        QVERIFY(table->isColumnHidden(next));
        QCOMPARE_GE(table->columnWidth(holder),
                    table->sizeHintForIndex(table->model()->index(0, holder)).width());

        app.window().resize(2600, 700);
        QTRY_VERIFY(!table->isColumnHidden(next));
        QCOMPARE(app.column("openings", next), "The Bees of Toy Town");
    }
};

QTEST_MAIN(AskingTest)
#include "asking_test.moc"
