#include "views/plots/speedup_plot.h"

#include "models/reports/display.h"
#include "models/session/qt_text.h"
#include "views/common/translated.h"
#include "views/plots/looks.h"
#include "views/plots/trial_plot_parts.h"

namespace ks {
namespace {

QString speedupTip(const std::string& subject, const std::string& name, double ratio) {
    return shown(subject) + '\n' + shown(name) + '\n' + toQt(formatRatio(ratio));
}

Plot asLines(const Speedups& speedups) {
    Plot plot{.x = {&scales::logCount, shown(speedups.rows.front().parameters.front().name)},
              .y = {&scales::linear, tr("Speed-up")},
              .note =
                  tr("Over %1, on the cases that both have. Higher is faster. Cases that share a value give "
                     "their geometric mean.")
                      .arg(shown(speedups.baseline))};
    for (const auto& row : speedups.rows) {
        plot.x.stops.push_back(row.parameters.front().wholeNumber().value_or(1));
    }
    for (std::size_t i = 0; i < speedups.names.size(); ++i) {
        QList<QPointF> path;
        for (std::size_t place = 0; place < speedups.rows.size(); ++place) {
            const auto& row = speedups.rows[place];
            if (const auto ratio = row.ratios[i]) {
                plot.add({.marker = numberedMarker(i)},
                         {.at = path.emplace_back(static_cast<double>(plot.x.stops[place]), *ratio),
                          .tip = speedupTip(describeParameters(row.parameters), speedups.names[i], *ratio)});
            }
        }
        if (!path.isEmpty()) {
            plot.addPath({shown(speedups.names[i]), numberedStroke(i), numberedMarker(i)}, path);
        }
    }
    plot.addLevel({shown(speedups.baseline), looks::plainStroke}, plot.y.inView.emplace_back(1));
    return plot;
}

Plot asBars(const Speedups& speedups) {
    Plot plot{.x = {&scales::linear, tr("Speed-up over %1").arg(shown(speedups.baseline))},
              .y = {&scales::rows},
              .note = tr("Longer is faster.")};
    const auto count = static_cast<double>(speedups.names.size());
    constexpr std::array shades{0.25F, 0.8F, 0.5F}; // Neighbours then differ in grey too.
    const double thickness = 0.78 / count;
    const auto addBar = [&](double row, std::size_t i, double ratio, const std::string& subject) {
        Marker end = numberedMarker(i);
        end.radius *= 0.85;
        plot.add({.name = shown(speedups.names[i]),
                  .marker = end,
                  .barThickness = thickness * 0.86,
                  .barOpacity = shades.at(i % shades.size())},
                 {.at = {ratio, row + (static_cast<double>(i) - (count - 1) / 2) * thickness},
                  .caption = count == 1 ? toQt(formatRatio(ratio)) : QString(),
                  .tip = speedupTip(subject, speedups.names[i], ratio)});
    };

    for (const auto& item : speedups.rows) {
        const double row = addRow(plot, item.parameters);
        for (std::size_t i = 0; i < item.ratios.size(); ++i) {
            if (const auto ratio = item.ratios[i]) {
                addBar(row, i, *ratio, describeParameters(item.parameters));
            }
        }
    }
    if (const auto means = speedups.geomeans(); speedups.sharedRows() > 1) {
        const double row = plot.y.addRow({}, tr("geomean"));
        QStringList figures;
        for (std::size_t i = 0; i < means.size(); ++i) {
            addBar(row, i, means[i], "geometric mean");
            figures << toQt(formatRatio(means[i]));
        }
        plot.note += ' ' + tr("The last row is the geometric mean of the %1 cases that all have: %2.")
                               .arg(QString::number(speedups.sharedRows()), figures.join(", "));
    }
    plot.addUpright({tr("the baseline"), looks::plainStroke}, plot.x.inView.emplace_back(1));
    return plot;
}

} // namespace

Plot speedupPlot(const Speedups& speedups, bool along) {
    if (speedups.rows.empty()) {
        return {.note = tr("Nothing else has a time on the baseline's cases.")};
    }

    const auto isANumber = [](const Speedups::Row& row) {
        return row.parameters.size() == 1 && row.parameters.front().wholeNumber() > 0;
    };
    return along && std::ranges::all_of(speedups.rows, isANumber) ? asLines(speedups) : asBars(speedups);
}

Plot speedupPlot(const Lineup& lineup, const std::vector<LineupRow>& rows, std::size_t baseline) {
    Plot plot = speedupPlot(speedupsOf(lineup, rows, baseline), !rows.empty() && rows.front().cases.empty());
    plot.title = tr("Speed-up") + " · " + shown(lineup.trials[baseline]->link->problemName);
    plot.credit = creditOf({});
    return plot;
}

} // namespace ks
