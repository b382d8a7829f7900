#include "tests/benchmarks/view_timings.h"

#include "models/items/sheet_model.h"
#include "models/reports/sheets/catalog_sheets.h"
#include "models/session/selection.h"
#include "tests/benchmarks/timing.h"
#include "views/charts/plot_view.h"
#include "views/common/theme.h"

#include <QApplication>
#include <QChartView>
#include <QMouseEvent>
#include <QScatterSeries>
#include <QSortFilterProxyModel>

#include <random>

namespace ks::benchmark {
namespace {

/// The peer's rows are made beforehand, so that it pays for nothing but filtering and sorting.
class PlainRows : public QAbstractTableModel {
public:
    explicit PlainRows(const Sheet& sheet) {
        const auto* operation = sheet.find("operation");
        const auto* author = sheet.find("author");
        const auto* implementation = sheet.find("implementation");
        const auto* latency = sheet.find("latencyNs");
        for (const auto item : sheet.items) {
            rows_.push_back({QString::fromStdString(operation->shown(item)),
                             QString::fromStdString(author->shown(item)),
                             QString::fromStdString(implementation->shown(item)),
                             numberOf(latency->value(item)).value_or(0)});
        }
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(rows_.size());
    }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : 4; }
    QVariant data(const QModelIndex& index, int role) const override {
        return role == Qt::DisplayRole
                   ? rows_[static_cast<std::size_t>(index.row())][static_cast<std::size_t>(index.column())]
                   : QVariant();
    }

private:
    std::vector<std::array<QVariant, 4>> rows_;
};

/// Until the answer is there, wherever it is worked out.
double millisecondsToFinish(const auto& work) {
    return millisecondsOf([&] {
        work();
        while (LatestJob::anyRunning()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
    });
}

QList<QPointF> scattered(int count) {
    std::mt19937 random(1);
    std::normal_distribution<double> x(5, 0.8);
    std::normal_distribution<double> y(0.7, 0.1);
    QList<QPointF> points;
    for (int i = 0; i < count; ++i) {
        points << QPointF(x(random), y(random));
    }
    return points;
}

} // namespace

void timeTables(const SnapshotPtr& snapshot) {
    Selection selection;
    millisecondsToFinish([&] { selection.setSnapshot(snapshot); });
    const Sheet sheet = runsSheet("", selection.matches().runs);
    PlainRows rows(sheet);
    QSortFilterProxyModel proxy;
    proxy.setSourceModel(&rows);
    proxy.setFilterKeyColumn(-1);
    proxy.setFilterCaseSensitivity(Qt::CaseInsensitive);
    const auto reset = [&] {
        proxy.sort(-1);
        proxy.setFilterFixedString("");
        proxy.invalidate();
        return proxy.rowCount();
    };

    race(
        "filter",
        [&] {
            millisecondsToFinish([&] { selection.setQuery(""); });
            return millisecondsToFinish([&] { selection.setQuery("attention"); });
        },
        [&] {
            reset();
            return millisecondsOf([&] {
                proxy.setFilterFixedString("attention");
                return proxy.rowCount();
            });
        });
    report("filtered_rows", static_cast<double>(selection.matches().runs.size()));
    report("filtered_rows_peer", proxy.rowCount());

    SheetModel model;
    model.setSheet(sheet, snapshot);
    int latency = 0;
    while (model.columnAt(latency).heading != "Latency") {
        ++latency;
    }
    race(
        "sort", [&] { return millisecondsToFinish([&] { model.sort(latency, Qt::AscendingOrder); }); },
        [&] {
            reset();
            return millisecondsOf([&] { proxy.sort(3); });
        });
}

void timeCharts() {
    Theme::instance().setMode(Theme::Mode::Light);
    Plot plot{.x = {&scales::logTime}};
    for (const QPointF at : scattered(100'000)) {
        plot.add({.emphasis = Emphasis::Backdrop}, {{std::pow(10.0, at.x()), at.y()}});
    }
    PlotView ours;
    ours.setPlot(plot, PlotView::Zoom::Reset);

    QChartView peer;
    auto* series = new QScatterSeries;
    series->setMarkerSize(5.6);
    series->replace(scattered(10'000));
    peer.chart()->addSeries(series);
    peer.chart()->createDefaultAxes();
    peer.setRenderHint(QPainter::Antialiasing);
    for (QWidget* view : std::array<QWidget*, 2>{&ours, &peer}) {
        view->resize(900, 560);
        view->show();
    }
    QCoreApplication::processEvents();

    // Ours is panned each time, so that nothing it has kept can serve.
    race(
        "repaint",
        [&] {
            return millisecondsOf([&] {
                ours.setView(ours.view().translated(0.001, 0));
                return ours.grab();
            });
        },
        [&] { return millisecondsOf([&] { return peer.grab(); }); });

    std::vector<double> hovers;
    for (int x = 300; x < 600; x += 3) {
        QMouseEvent move(QEvent::MouseMove, QPointF(x, 250), QPointF(x, 250), Qt::NoButton, Qt::NoButton, {});
        hovers.push_back(millisecondsOf([&] { QCoreApplication::sendEvent(ours.viewport(), &move); }));
    }
    report("hover", medianOf(hovers));
}

} // namespace ks::benchmark
