#include "models/base/json_parser.h"
#include "models/items/comparison_model.h"
#include "models/items/digest_model.h"
#include "models/items/group_model.h"
#include "models/items/json_tree_model.h"
#include "models/items/problem_model.h"
#include "models/items/ranking_model.h"
#include "models/library/catalog_store.h"
#include "models/session/sample.h"
#include "tests/support/background_work.h"
#include "tests/support/fixtures.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>
#include <QTest>

using namespace ks;
using namespace ks::test;

namespace {

const Entry ant{"Team Ant", 1000, 0.8};
const Entry bee{"=Bee <b>", 1250, 0.9};
const Entry zero{"Team Zero", 0};
const Entry alone{.author = "Team Cat", .latencyNs = 10, .operation = "a_softmax"};

QString column(const QAbstractItemModel& model, int index) {
    QStringList texts;
    for (int row = 0; row < model.rowCount(); ++row) {
        texts << model.index(row, index).data().toString();
    }
    return texts.join('|');
}

} // namespace

class ItemModelsTest : public QObject {
    Q_OBJECT
    Shelf shelf{{ant, bee, zero, alone}};

private slots:
    void groupsSortAndFilter() {
        Selection selection;
        GroupModel model(selection);
        const QAbstractItemModelTester tester(&model);
        selection.setSnapshot(shelf.snapshot());
        awaitAnswers();
        QCOMPARE(column(model, GroupModel::Title), "Toy GEMM|A softmax");
        for (const auto order : {GroupOrder::Name, GroupOrder::Fastest, GroupOrder::Newest}) {
            model.setOrder(order);
            awaitAnswers();
            QCOMPARE(column(model, GroupModel::Best), "10 ns|1.00 µs");
        }
        for (const auto order : {GroupOrder::MostRuns, GroupOrder::BestScore}) {
            model.setOrder(order);
            awaitAnswers();
            QCOMPARE(column(model, GroupModel::Runs), "3 runs|1 run");
        }
        selection.setQuery("bee");
        awaitAnswers();
        QCOMPARE(column(model, GroupModel::Score), "0.9000");
        selection.setSnapshot(Shelf().snapshot());
        QCOMPARE(model.rowCount(), 0);
    }

    void rankingFollowsTheBasisAndSorts() {
        Selection selection;
        RankingModel model(selection);
        const QAbstractItemModelTester tester(&model);
        selection.setSnapshot(shelf.snapshot());
        selection.select(bee.digest());
        QCOMPARE(column(model, RankingModel::Rank), "1|2|–");
        QCOMPARE(column(model, RankingModel::Gap), "–|1.25×|–");
        QCOMPARE(column(model, RankingModel::Status), "passed|passed|✗ non positive time");
        selection.setRankBy(RankBy::Score);
        QCOMPARE(column(model, RankingModel::Gap), "–|−0.1000|–");
        QCOMPARE(column(model, RankingModel::OtherRank), "2|1|–");
        model.sort(RankingModel::Score, Qt::AscendingOrder);
        QCOMPARE(column(model, RankingModel::Score), "0.8000|0.9000|–");
        model.sort(RankingModel::Score, Qt::DescendingOrder);
        QCOMPARE(column(model, RankingModel::Score), "0.9000|0.8000|–");

        QVERIFY(model.setData(model.index(0, 0), Qt::Checked, Qt::CheckStateRole));
        QVERIFY(selection.isChosen(shelf[bee]));
        QCOMPARE(model.copyText({0}, {RankingModel::Author, RankingModel::Latency}),
                 "Author\tLatency\n'=Bee <b>\t1.25 µs\n");
        QVERIFY(model.index(0, RankingModel::Author).data(Qt::ToolTipRole).toString().contains("&lt;b&gt;"));
        selection.select(alone.digest());
        QCOMPARE(column(model, RankingModel::Rank), "1");
        QVERIFY(model.idleColumns().contains(RankingModel::Score));
    }

    void comparisonMarksDifferences() {
        ComparisonModel model;
        const QAbstractItemModelTester tester(&model);
        model.setComparison({}, {{"A"}, {"B"}},
                            {{"same", {"1", "1"}, {false, false}}, {"other", {"1", "2"}, {false, true}}});
        QCOMPARE(column(model, 1), "1|2");
        model.setDifferencesOnly(true);
        QCOMPARE(model.cell(0, 1).tone, Tone::Marked);
        QCOMPARE(model.copyText({0}, {0, 1}), "\tA\tB\nother ≠\t1\t2\n");
    }

    void digestsShowEachOutcome() {
        DigestModel model;
        const QAbstractItemModelTester tester(&model);
        const Digest digest = Digest::of("a");
        model.setChecks(
            {{"a", digest.hex(), digest}, {"b", "00", digest}, {"c", "00"}, {"d", std::nullopt, digest}});
        QCOMPARE(column(model, DigestModel::Outcome), "✓ match|✗ differ|not held|not stated");
        QVERIFY(model.copyText({0}, {DigestModel::Computed}).contains(digest.text().c_str()));
    }

    void problemsReplaceThoseOfTheSameFile() {
        ProblemModel model;
        const QAbstractItemModelTester tester(&model);
        model.add(
            std::vector<Problem>{{Severity::Error, "/x/a", 3, "old"}, {Severity::Warning, "b", {}, "kept"}});
        model.add(std::vector<Problem>{{Severity::Error, "/x/a", 4, "new"}});
        QCOMPARE(column(model, ProblemModel::Cause), "new|kept");
        QCOMPARE(column(model, ProblemModel::LineNumber), "4|–");
        model.clear();
        QCOMPARE(model.rowCount(), 0);
    }

    void theTreeFoldsAndFinds() {
        JsonTreeModel model;
        const QAbstractItemModelTester tester(&model);
        JsonParser parser;
        model.setDocument(*parser.parse(R"({"a": [{"deep": "Needle"}], "shape": [1, 2], "needle": null})"));
        QCOMPARE(column(model, JsonTreeModel::Value), "|[1,2]|null");
        const auto first = model.find("needle", {});
        QCOMPARE(model.copyText({first}), "Field\tValue\n/a/0/deep\tNeedle\n");
        QCOMPARE(model.find("needle", first), model.index(2, 0));
        QCOMPARE(model.find("needle", model.index(2, 0)), first);
        QCOMPARE(model.find("e", model.index(1, 0), true), first);
        QVERIFY(!model.find("absent", {}).isValid());
        model.setDocument(nullptr);
        QCOMPARE(model.rowCount(), 0);
    }

    void theSelectionOutlivesFiltersAndSnapshots() {
        Selection selection;
        selection.setSnapshot(shelf.snapshot());
        for (const auto& entry : {ant, alone, bee}) {
            selection.select(entry.digest());
        }
        selection.setChosen(shelf[alone], true);
        selection.setQuery("nothing");
        selection.setSnapshot(Shelf({ant, bee}).snapshot());
        QCOMPARE(selection.run()->digest(), bee.digest());
        QVERIFY(selection.chosen().empty());
        selection.goBack();
        QCOMPARE(selection.run()->digest(), ant.digest());
        QVERIFY(!selection.canGoBack());
        selection.goForward();
        QCOMPARE(selection.run()->digest(), bee.digest());
    }

    void atMostEightRunsAreChosen() {
        Selection selection;
        selection.setSnapshot(*openSample()->catalog().snapshot());
        const QSignalSpy refusals(&selection, &Selection::choiceRefused);
        for (const auto& run : selection.snapshot()->runs().first(9)) {
            selection.setChosen(run, true);
        }
        QCOMPARE(selection.chosen().size(), 8U);
        QCOMPARE(refusals.count(), 1);
    }

    void theSampleKeepsFictionApartAndMarked() {
        const auto snapshot = *openSample()->catalog().snapshot();
        QStringList published;
        for (const auto& run : snapshot->runs()) {
            QCOMPARE(run.fictional(), run.group->runs.front()->fictional());
            QCOMPARE(run.group->title.view().starts_with("Fictional"), run.fictional());
            QCOMPARE(run.author->name.starts_with("Fictional"), run.fictional());
            if (!run.fictional()) {
                published
                    << QString("%1 %2").arg(run.digest().brief().c_str()).arg(run.publishedRank().value());
            }
        }
        QCOMPARE(published.join('|'), "8ea353fccbe6 9|ab2a2e2de126 6");
    }
};

QTEST_GUILESS_MAIN(ItemModelsTest)
#include "item_models_test.moc"
