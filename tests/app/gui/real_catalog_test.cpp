#include "models/catalog/names.h"
#include "models/search/run_name.h"
#include "tests/app/gui/window_driver.h"
#include "tests/support/board_fixtures.h"

using namespace ks;
using namespace ks::test;

class RealCatalogTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() {
        if (realData().empty()) {
            QSKIP("KERNELSCOPE_REAL_DATA is not set");
        }
    }

    void fromTheExportToCompareWithTheLeader() {
        const WindowDriver app({QString::fromStdString(realExport())});
        QCOMPARE(app.text("librarySummary"), "7,857 runs · 1,828 ranked groups · catalog of 2026-08-16");
        QVERIFY(app.selection().group()->contested && app.selection().group()->scored > 0);
        app.search("028_nvfp4");
        app.clickRow("groups", 0);
        app.click("scopeGroup");
        app.clickPoint((*findRun(*app.selection().snapshot(), "c03f4fcd1f80"))->digest());
        QCOMPARE(app.text("runValue"), "106.7 µs");
        app.clickTab("details", 1);
        QCOMPARE(app.text("digestSummary"), "✓ 7 digests match");
        app.press("Ctrl+L");
        QCOMPARE(app.text("verdict"), "1.24× slower than #1");
        QCOMPARE(app.text("verdictDetail"), "20.6 µs behind, needs 19.3% less time");
    }

    void aResearchersQuestions() {
        const WindowDriver app({QString::fromStdString(realExport())});
        app.press("Alt+2");
        app.click("currentStandings");
        app.search("from:sol-execbench author:recursive");
        QCOMPARE(app.column("standings", "Entered"), "99");
        QCOMPARE(app.column("standings", "Leads"), "60");
        app.click("rankByScore");
        QCOMPARE(app.column("standings", "Leads"), "59");
        app.click("rankByLatency");

        app.search("b200 from:sol-execbench stack:v1.1");
        QVERIFY(app.column("standings", "Author").startsWith("Amir M. Mir | SF Tensor|Hyra"));
        QVERIFY(app.column("standings", "Leads").startsWith("58|29"));
        app.press("Alt+3");
        app.clickTab("problemTabs", 1);
        app.search("margin<1%");
        QCOMPARE(app.find<QTableView>("openings")->model()->rowCount(), 65);
        app.press("Alt+1");
        app.search("nvfp4 dual gemm");
        app.clickRow("groups", 1);
        app.press("Ctrl+H");
        VERIFY_CONTAINS(app.text("chartNote"),
                        "fell 33 times, from 77.5 µs on 2025-12-21 to 12.9 µs on 2026-01-20");
    }

    void pagesShowTheirOwnFiguresAndOfferTheNewerStack_data() {
        QTest::addColumn<QStringList>("files");
        const auto pages = QString::fromStdString(realData("pages"));
        const auto catalog = QString::fromStdString(realExport());
        QTest::newRow("pages first") << QStringList{pages, catalog};
        QTest::newRow("export first") << QStringList{catalog, pages};
    }

    void pagesShowTheirOwnFiguresAndOfferTheNewerStack() {
        QFETCH(QStringList, files);
        const WindowDriver app(files);
        for (const auto& page :
             {std::array{"ab2a2e2de126", "1.53 ms", "Rank 6 ",
                         "SOL 0.4120 · 1.40× slower than the baseline · 0/16 cases faster", "ed82501960b8"},
              std::array{"8ea353fccbe6", "279.4 µs", "Rank 9 ",
                         "SOL 0.5079 · 1.07× faster than the baseline · 9/16 cases faster",
                         "ecd12c88a050"}}) {
            app.paste(page[0]);
            QCOMPARE(app.text("runValue"), page[1]);
            VERIFY_CONTAINS(app.text("runStanding"), page[2]);
            QCOMPARE(app.text("runSourceLine"), page[3]);
            VERIFY_CONTAINS(app.text("runReport"), page[4]);
            VERIFY_CONTAINS(app.text("groupNotice"), "#1 is not in the library");
            QCOMPARE(app.text("groupOffer"), "Show B200 · stack v1.1\n(not comparable)");
        }
    }

    void aRefreshLeadsEachPageToTheLeaderOfItsOwnStack() {
        WindowDriver app({QString::fromStdString(realExport()), QString::fromStdString(realData("pages"))});
        for (const auto& [page, file] :
             {std::tuple{"ab2a2e2de126", "kernel-028.json"}, {"8ea353fccbe6", "kernel-015.json"}}) {
            const auto reply = readFile(realData(std::string("leaderboard/") + file));
            const Json problem = Json::parse(reply)["data"];
            const int id = problem["id"];
            app.paste(page);
            const ks::Run run = *app.selection().run();
            std::vector<Submission> rows;
            for (int rank = 1; rank < run.publishedRank(); ++rank) {
                rows.push_back({rank, fmt::format("Fictional {}", rank),
                                *run.latencyNs() / 1e6 * (0.45 + 0.05 * rank), 0.9 - 0.01 * rank});
            }
            rows.push_back({0, authorName(run), *run.latencyNs() / 1e6, *run.record->solScore});
            app.server.serve("/api/kernels", {Json{{"data", {{"kernels", {problem}}}}}.dump()});
            app.server.serve(fmt::format("/api/kernels/{}", id), {reply});
            app.server.serve(fmt::format("/api/submissions?kernel_id={}&limit=50&offset=0", id),
                             {entriesReply({})});
            app.server.serve(fmt::format("/api/leaderboard/kernel/{}/B200?evaluation_stack_version=v1.0", id),
                             {rankingReply(rows, {{"kernel_id", id}, {"kernel_name", problem["name"]}})});
            app.press("Ctrl+L");
            app.click("refreshForLeader");
            QCOMPARE(app.text("verdict"), "2.00× slower than #1");
            QCOMPARE(app.selection().run()->rank, std::ssize(rows));
            QCOMPARE(app.text("refreshForLeader"), "");
        }
    }
};

QTEST_MAIN(RealCatalogTest)
#include "real_catalog_test.moc"
