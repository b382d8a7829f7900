#include "tests/support/background_work.h"
#include "tests/support/fixtures.h"
#include "views/charts/scales.h"
#include "views/plots/group_plots.h"

#include <QTest>

#include <random>

using namespace ks;
using namespace ks::test;

namespace {

QString labels(const PlotAxis& axis, Span span) {
    QStringList texts;
    for (const auto& tick : axis.ticks(span, 60)) {
        texts << tick.label;
    }
    return texts.join('|');
}

QStringList seriesOf(const Plot& plot, const Entry& entry) {
    QStringList names;
    for (const auto& point : plot.points) {
        if (point.key == PointKey(entry.digest())) {
            names.push_back(plot.series.at(point.series).name);
        }
    }
    return names;
}

} // namespace

class PlotsTest : public QObject {
    Q_OBJECT
private slots:
    void ticksAreRoundAndCarryUnits() {
        QCOMPARE(labels({&scales::logTime}, {std::log10(84e3), std::log10(108e3), 500}),
                 "85 µs|90 µs|95 µs|100 µs|105 µs");
        QCOMPARE(labels({&scales::logTime}, {2.9, 7.1, 400}), "1 µs|10 µs|100 µs|1 ms|10 ms");
        QCOMPARE(labels({&scales::linear}, {0.905, 0.945, 300}), "0.91|0.92|0.93|0.94");
    }

    void anyTimeSpanHasTicksThatDoNotCrowd() {
        std::mt19937 random(1);
        std::uniform_real_distribution<double> unit;
        for (int i = 0; i < 2000; ++i) {
            const double from = 2 + 8 * unit(random);
            const Span span{from, from + std::pow(10.0, 5 * unit(random) - 4), 500};
            const auto ticks = PlotAxis{&scales::logTime}.ticks(span, 60);
            QVERIFY2(ticks.size() >= 2, qPrintable(QString("%1 to %2").arg(span.from).arg(span.to)));
            for (std::size_t next = 1; next < ticks.size(); ++next) {
                QVERIFY(span.pixelsPer(ticks[next].at - ticks[next - 1].at) >= 59.9);
                QVERIFY(ticks[next].label != ticks[next - 1].label);
            }
        }
    }

    void plotsMarkBothLeadersAndInventNoScore() {
        const Entry fastest{"A", 1000, 0.7};
        const Entry best{"B", 2000, 0.9};
        const Entry unscored{"C", 3000};
        const Entry older{.author = "D", .score = 0.6, .stack = "v1"};
        const Entry unrelated{.author = "E", .score = 0.6, .rows = 1};
        Selection selection;
        selection.setSnapshot(Shelf({fastest, best, unscored, older, unrelated}).snapshot());
        selection.select(best.digest());
        awaitAnswers();

        const Plot group = groupPlot(*selection.snapshot(), selection.group());
        QCOMPARE(seriesOf(group, fastest), QStringList{"#1 by latency"});
        QCOMPARE(seriesOf(group, best), QStringList{"#1 by score"});
        QCOMPARE(seriesOf(group, older), QStringList{"other stack"});
        QCOMPARE(group.points.size(), 3U);
        QCOMPARE(group.lines.back().places,
                 (QList<QPointF>{{3, 0.7}, {std::log10(2000), 0.7}, {std::log10(2000), 0.9}}));

        QCOMPARE(overviewPlot(selection.found(), selection.group()).points.size(), 4U);
        QVERIFY(overviewPlot(selection.found(), selection.group())
                    .note.contains("Different problems don't compare"));
        selection.setQuery("stack:v2");
        awaitAnswers();
        QVERIFY(seriesOf(overviewPlot(selection.found(), selection.group()), older).empty());

        QCOMPARE(rankingPlot(selection.group(), RankBy::Latency).y.rowNames, (QStringList{"A", "B", "C"}));
        QCOMPARE(rankingPlot(selection.group(), RankBy::Score).y.rowNames, (QStringList{"B", "A"}));
    }
};

QTEST_GUILESS_MAIN(PlotsTest)
#include "plots_test.moc"
