#include "views/plots/roofline.h"

#include "models/reports/display.h"
#include "models/reports/distance_text.h"
#include "models/session/qt_text.h"
#include "views/common/translated.h"
#include "views/plots/looks.h"

#include <algorithm>

namespace ks {
namespace {

/// Roofs run on this far beyond their corners, which is out of any view.
constexpr double farAway = 1e12;
constexpr Stroke roofStroke{{&Colors::text}, 1.6};

std::optional<QPointF> placeUnderRoof(const Distance& distance, bool byFlops) {
    const auto rate = byFlops ? distance.teraflops() : distance.gigabytesPerSecond();
    if (!rate) {
        return std::nullopt;
    }
    return QPointF(byFlops ? *distance.work->flops / distance.work->bytes : distance.work->bytes, *rate);
}

void addCorner(Plot& plot, QPointF at, const QString& caption, const QString& tip) {
    plot.add({{}, {shapes::circle, 1.8, looks::muted}, Emphasis::Strong}, {at, {}, caption, tip});
}

void addComputeRoofs(Plot& plot, const GpuPeaks& peaks, std::optional<Precision> own) {
    const double terabytes = peaks.gigabytesPerSecond / 1000;
    double highest = 0;
    bool othersNamed = false;
    for (const Precision precision : allPrecisions) {
        const auto roof = peaks.roofFor(precision);
        // Few kernels work in fp64, whose roof would mostly lie on that of fp32.
        if (!roof || roof->precision != precision || (precision == Precision::Fp64 && own != precision)) {
            continue;
        }
        const QPointF corner(roof->teraflops / terabytes, roof->teraflops);
        const auto name =
            toQt(joined({std::string(nameOf(precision)), formatAmount(roof->teraflops, "TFLOP/s")}, " "));
        plot.addPath(own == precision
                         ? LineStyle{name, roofStroke}
                         : LineStyle{std::exchange(othersNamed, true) ? QString() : tr("other types' peaks"),
                                     looks::plainStroke},
                     {corner, {corner.x() * farAway, corner.y()}});
        addCorner(plot, corner, toQt(nameOf(precision)), name);
        highest = std::max(highest, roof->teraflops);
    }
    highest = highest > 0 ? highest : farAway;
    plot.addPath({tr("memory %1").arg(toQt(formatAmount(peaks.gigabytesPerSecond, "GB/s"))), roofStroke},
                 {{1 / farAway, terabytes / farAway}, {highest / terabytes, highest}});
}

void addMemoryRoof(Plot& plot, const GpuPeaks& peaks) {
    const QPointF corner(peaks.gigabytesPerSecond * shortestKernelNs, peaks.gigabytesPerSecond);
    const auto name = tr("memory %1").arg(toQt(formatAmount(peaks.gigabytesPerSecond, "GB/s")));
    plot.addPath({name, roofStroke}, {corner, {corner.x() * farAway, corner.y()}});
    plot.addPath({tr("done in %1").arg(toQt(formatDuration(shortestKernelNs))), looks::plainStroke},
                 {corner / farAway, corner});
    addCorner(plot, corner, {}, name);
}

} // namespace

void Roofline::add(const Series& look, const Distance& distance, PlotPoint point) {
    if (distance.gigabytesPerSecond()) {
        marks_.push_back({look, distance, std::move(point)});
    }
}

void Roofline::addArrow(const Distance& from, const Distance& to) {
    arrows_.emplace_back(from, to);
}

Plot Roofline::done() const {
    if (marks_.empty()) {
        return {};
    }
    const auto withFlops =
        std::ranges::count_if(marks_, [](const Mark& mark) { return mark.distance.teraflops().has_value(); });
    const bool byFlops = 2 * withFlops > std::ssize(marks_);
    Plot plot = byFlops ? Plot{{&scales::logNumber, tr("FLOPs per byte (log scale)")},
                               {&scales::logNumber, tr("TFLOP/s (log scale)")}}
                        : Plot{{&scales::logBytes, tr("Bytes moved (log scale)")},
                               {&scales::logNumber, tr("GB/s (log scale)")}};
    std::optional<Precision> precision;
    for (const auto& [look, distance, point] : marks_) {
        if (const auto at = placeUnderRoof(distance, byFlops)) {
            const auto work = joined({formatBytes(distance.work->bytes),
                                      distance.work->flops ? formatFlops(*distance.work->flops) : ""});
            plot.add(look, {*at, point.key, point.caption,
                            QStringList{point.tip,
                                        toQt(joined({formatDuration(*distance.timeNs), ratesText(distance)})),
                                        toQt(work + ", " + std::string(nameOf(distance.work->basis)))}
                                .join('\n')});
            precision = precision || !distance.floor || !distance.floor->roof
                            ? precision
                            : distance.floor->roof->precision;
        }
    }
    const auto leftOut = std::ssize(marks_) - std::ssize(plot.points);
    QList<QPointF> arrows;
    for (const auto& [from, to] : arrows_) {
        if (const auto start = placeUnderRoof(from, byFlops), end = placeUnderRoof(to, byFlops);
            start && end) {
            arrows << *start << *end;
        }
    }
    plot.addArrows({tr("from the last version"), {looks::own, 1.2}}, arrows);
    const auto& peaks = marks_.front().distance.peaks;
    if (peaks) {
        byFlops ? addComputeRoofs(plot, *peaks, precision) : addMemoryRoof(plot, *peaks);
    }
    plot.note =
        toQt(joined({!peaks ? "This GPU's peaks are not known, so there are no roofs."
                            : "Nearer the " + printable(peaks->name) + "'s roof is better.",
                     byFlops ? "" : "No FLOPs are known, so only the memory's is drawn.",
                     leftOut > 0 ? "Not charted: " + counted(leftOut, "point") + " without FLOPs." : ""},
                    " "));
    return plot;
}

} // namespace ks
