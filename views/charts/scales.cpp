#include "views/charts/scales.h"

#include <QDateTime>
#include <QLocale>
#include <QTimeZone>

#include <algorithm>
#include <bit>
#include <cmath>

namespace ks {
namespace {

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
double roundStep(double least) {
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    const double digit = least / power;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

std::vector<double> multiples(double step, double from, double to) {
    std::vector<double> values;
    const double first = std::ceil(from / step);
    for (int i = 0; i < 200 && (first + i) * step <= to; ++i) {
        values.push_back((first + i) * step);
    }
    return values;
}

QString timeLabel(double nanoseconds) {
    constexpr std::array units{"ns", "µs", "ms", "s"};
    const double unit = std::clamp(std::floor(std::log10(nanoseconds) / 3 + 1e-9), 0.0, 3.0);
    return QString("%1 %2")
        .arg(nanoseconds / std::pow(1000.0, unit), 0, 'g', 10)
        .arg(units.at(static_cast<std::size_t>(unit)));
}

QString numberLabel(double value) {
    return QLocale(QLocale::English).toString(value, 'g', 10);
}

QString bytesLabel(double bytes) {
    constexpr std::array units{"B", "kB", "MB", "GB", "TB"};
    const double unit = std::clamp(std::floor(std::log10(bytes) / 3 + 1e-9), 0.0, 4.0);
    return numberLabel(bytes / std::pow(1000.0, unit)) + ' ' + units.at(static_cast<std::size_t>(unit));
}

/// Most groups lie between two powers of ten, so even steps compete with 1-2-5 steps, and the fuller wins.
template <QString (*Label)(double)>
std::vector<Tick> logTicks(const PlotAxis& /*axis*/, Span span, double gap) {
    const double gapInDecades = gap / span.pixelsPer(1);
    const double high = std::pow(10.0, span.to);
    auto even =
        multiples(roundStep(high * (1 - std::pow(10.0, -gapInDecades))), std::pow(10.0, span.from), high);

    std::vector<double> scaled;
    const auto digits = gapInDecades <= std::log10(2)   ? std::vector{1.0, 2.0, 5.0}
                        : gapInDecades <= std::log10(3) ? std::vector{1.0, 3.0}
                                                        : std::vector{1.0};
    for (const double decade : multiples(std::ceil(gapInDecades), std::floor(span.from), span.to)) {
        for (const double digit : digits) {
            if (const double at = decade + std::log10(digit); at >= span.from && at <= span.to) {
                scaled.push_back(digit * std::pow(10.0, decade));
            }
        }
    }
    std::vector<Tick> ticks;
    const bool evenIsBetter = even.size() > scaled.size() && span.to - span.from < 1;
    for (const double value : evenIsBetter ? even : scaled) {
        ticks.push_back({std::log10(value), Label(value)});
    }
    return ticks;
}

std::vector<Tick> linearTicks(const PlotAxis& /*axis*/, Span span, double gap) {
    const double step = roundStep(gap / span.pixelsPer(1));
    const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + 1e-9)));
    std::vector<Tick> ticks;
    for (const double value : multiples(step, span.from, span.to)) {
        ticks.push_back({value, QString::number(value + 0.0, 'f', decimals)});
    }
    return ticks;
}

std::vector<Tick> wholeTicks(const PlotAxis& axis, Span span, double gap) {
    auto ticks = linearTicks(axis, span, std::max(gap, span.pixelsPer(0.9)));
    std::erase_if(ticks, [](const Tick& tick) { return tick.at < 1; });
    return ticks;
}

/// The values that occur, as far as they fit. Powers of two have the first claim to room.
std::vector<Tick> countTicks(const PlotAxis& axis, Span span, double gap) {
    auto stops = axis.stops;
    std::ranges::stable_partition(
        stops, [](std::int64_t stop) { return std::has_single_bit(static_cast<std::uint64_t>(stop)); });
    std::vector<Tick> ticks;
    for (const auto stop : stops) {
        const double at = std::log10(stop);
        const auto isNear = [&](const Tick& tick) {
            return span.pixelsPer(std::abs(tick.at - at)) < gap * 0.85;
        };
        if (at >= span.from && at <= span.to && std::ranges::none_of(ticks, isNear)) {
            ticks.push_back({at, QString::number(stop)});
        }
    }
    std::ranges::sort(ticks, {}, &Tick::at);
    return ticks;
}

/// Minutes, hours, days or the first of months, whichever leave room for their labels.
std::vector<Tick> dateTicks(const PlotAxis& /*axis*/, Span span, double gap) {
    constexpr double minute = 1.0 / 24 / 60;
    constexpr std::array steps{minute, 5 * minute, 15 * minute, 60 * minute, 180 * minute, 360 * minute,
                               0.5,    1.0,        2.0,         7.0,         14.0};
    const double least = std::max(gap, 90.0) / span.pixelsPer(1);
    const auto timeAt = [](double days) {
        return QDateTime::fromSecsSinceEpoch(std::llround(days * 86'400), QTimeZone::utc());
    };
    std::vector<Tick> ticks;
    if (const auto* step = std::ranges::lower_bound(steps, least); step != steps.end()) {
        for (const double at : multiples(*step, span.from, span.to)) {
            ticks.push_back({at, timeAt(at).toString(*step < 1 ? "MM-dd HH:mm" : "yyyy-MM-dd")});
        }
        return ticks;
    }
    const double months = least / 30.4;
    const int stride = months <= 3   ? static_cast<int>(std::ceil(months))
                       : months <= 6 ? 6
                                     : 12 * static_cast<int>(std::ceil(months / 12));
    for (QDate date(timeAt(span.from).date().year(), 1, 1); date.isValid(); date = date.addMonths(stride)) {
        const auto at = static_cast<double>(QDate(1970, 1, 1).daysTo(date));
        if (at > span.to) {
            break;
        }
        if (at >= span.from) {
            ticks.push_back({at, date.toString("yyyy-MM")});
        }
    }
    return ticks;
}

/// A long name loses its middle, unless it would then read like another.
QString shortName(const QString& name, const QStringList& all) {
    const auto cut = [](const QString& text) {
        return text.size() > 28 ? text.left(14) + "…" + text.right(13) : text;
    };
    const QString mine = cut(name);
    return std::ranges::any_of(all, [&](const QString& other) { return other != name && cut(other) == mine; })
               ? name
               : mine;
}

std::vector<Tick> rowTicks(const PlotAxis& axis, Span span, double gap) {
    const bool named = span.pixelsPer(1) >= gap * 0.54;
    const auto step = named ? 1 : static_cast<qsizetype>(roundStep(std::max(1.0, gap / span.pixelsPer(1))));
    std::vector<Tick> ticks;
    for (qsizetype row = axis.rowNames.size() - 1; row >= 0; --row) {
        const double at = -static_cast<double>(row);
        if (at < span.from || at > span.to || ((row + 1) % step != 0 && (row != 0 || step < 5))) {
            continue;
        }
        ticks.push_back({at, named ? shortName(axis.rowNames[row], axis.rowNames) + "  " + axis.rowRanks[row]
                                   : axis.rowRanks[row]});
    }
    return ticks;
}

} // namespace

namespace scales {
const Scale linear{[](double value) { return value; }, linearTicks,
                   [](double place) { return std::max(0.02, std::abs(place) * 0.02); }};
const Scale whole{[](double value) { return value; }, wholeTicks, [](double /*place*/) { return 1.0; }};
const Scale logTime{[](double ns) { return std::log10(ns); }, logTicks<timeLabel>,
                    [](double /*place*/) { return 0.05; }};
const Scale logNumber{logTime.placeOf, logTicks<numberLabel>, [](double /*place*/) { return 0.3; }};
const Scale logBytes{logTime.placeOf, logTicks<bytesLabel>, logNumber.roomAround};
const Scale logCount{[](double count) { return std::log10(count); }, countTicks,
                     [](double /*place*/) { return 0.05; }};
const Scale date{[](double days) { return days; }, dateTicks, [](double /*place*/) { return 3.0; }};
const Scale rows{[](double row) { return -row; }, rowTicks, [](double /*place*/) { return 0.6; }};
} // namespace scales

double PlotAxis::addRow(const QString& name, const QString& rank) {
    rowNames << name;
    rowRanks << rank;
    return static_cast<double>(rowNames.size() - 1);
}

std::vector<Tick> PlotAxis::ticks(Span span, double gap) const {
    return span.to > span.from && span.pixels >= 1 ? scale->ticks(*this, span, gap) : std::vector<Tick>();
}

} // namespace ks
