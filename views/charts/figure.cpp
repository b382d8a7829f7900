#include "views/charts/figure.h"

#include "models/base/delimited.h"
#include "models/base/json_writing.h"
#include "models/session/qt_text.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QTimeZone>

namespace ks {
namespace {

/// The plots speak to their user in just these ways.
QString impersonal(QString name) {
    static const QRegularExpression you("^You: "), trial("^your trial"),
        others("^your (?=other trials|best|case)");
    return name.remove(you).replace(trial, "this work").remove(others);
}

/// A line with markers names the points on it.
QString nameOf(const Plot& plot, const Series& series) {
    const auto line =
        std::ranges::find(plot.lines, series.marker, [](const PlotLine& one) { return one.style.marker; });
    return series.name.isEmpty() && line != plot.lines.end() ? line->style.name : series.name;
}

std::string headingOf(const PlotAxis& axis, const char* otherwise) {
    const auto title = QString(axis.title).remove(QObject::tr(" (log scale)")).toStdString();
    return csvText((title.empty() ? otherwise : title) + (axis.scale == &scales::logTime    ? " (ns)"
                                                          : axis.scale == &scales::logBytes ? " (bytes)"
                                                                                            : ""));
}

std::string cellOf(const PlotAxis& axis, double value) {
    if (axis.hasRows()) {
        const auto row = qRound(value);
        return csvText((axis.rowNames.value(row) + ' ' + axis.rowRanks.value(row)).trimmed().toStdString());
    }
    return axis.scale == &scales::date
               ? QDateTime::fromSecsSinceEpoch(qRound64(value * 86'400), QTimeZone::utc())
                     .toUTC()
                     .toString(Qt::ISODate)
                     .toStdString()
               : jsonOf(value);
}

} // namespace

QStringList seriesNames(const Plot& plot) {
    QStringList names;
    std::ranges::transform(plot.series, std::back_inserter(names), &Series::name);
    for (const auto& line : plot.lines) {
        names << line.style.name;
    }
    names.removeAll(QString());
    names.removeDuplicates();
    return names;
}

Plot reworded(Plot plot, const Wording& wording) {
    plot.title = wording.title.value_or(plot.title);
    plot.x.title = wording.xTitle.value_or(plot.x.title);
    plot.y.title = wording.yTitle.value_or(plot.y.title);
    const auto rename = [&](QString& name) {
        const auto given = wording.names.find(name);
        name = given != wording.names.end() ? given->second : wording.impersonal ? impersonal(name) : name;
    };
    for (auto& series : plot.series) {
        rename(series.name);
    }
    for (auto& line : plot.lines) {
        rename(line.style.name);
    }
    for (auto& point : wording.impersonal ? std::span(plot.points) : std::span<PlotPoint>()) {
        point.caption = impersonal(point.caption);
    }
    if (wording.withoutNote) {
        plot.note = plot.points.empty() ? plot.note : QString();
        plot.credit.clear();
    }
    return plot;
}

std::string plotCsv(const Plot& plot) {
    auto text = std::string(plotCsvStart) + headingOf(plot.x, "x") + ',' +
                headingOf(plot.y, plot.y.hasRows() ? "row" : "y") + ",run,attribution\n";
    for (const auto& point : plot.points) {
        const auto* run = std::get_if<Digest>(&point.key);
        for (const auto& cell : {csvText(nameOf(plot, plot.series[point.series]).toStdString()),
                                 csvText(point.caption.toStdString()), cellOf(plot.x, point.values.x()),
                                 cellOf(plot.y, point.values.y()), run != nullptr ? run->text() : ""}) {
            text.append(cell).append(",");
        }
        text.append(csvText(plot.credit.toStdString())).append("\n");
    }
    return text;
}

} // namespace ks
