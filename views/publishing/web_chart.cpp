#include "views/publishing/web_chart.h"

#include "views/charts/clipping.h"

#include <fmt/format.h>

#include <QLineF>

namespace ks {
namespace {

// A browser's font is not known here, so texts are measured by the letter.
constexpr double letterWidth = 6.9;
constexpr double lineHeight = 15;
constexpr double chartWidth = 880;

std::string textOf(const QString& text) {
    return htmlText(text.toStdString());
}

double widthOf(const QString& text) {
    return letterWidth * static_cast<double>(text.size());
}

std::string inkOf(const Ink& ink) {
    static const Colors light = Theme::light();
    static const Colors dark = Theme::dark();
    return fmt::format(R"(class="ink" style="--l:{};--d:{}" opacity="{}")",
                       ink.colorIn(light).name().toStdString(), ink.colorIn(dark).name().toStdString(),
                       ink.opacity);
}

std::string pointsOf(const QList<QPointF>& points) {
    std::string text;
    for (const QPointF point : points) {
        text += fmt::format("{:.1f},{:.1f} ", point.x(), point.y());
    }
    return text;
}

std::string markerGroup(const Marker& marker) {
    return fmt::format(
        R"svg(<g {} fill="{}" stroke="currentColor" stroke-width="{}" pointer-events="all">)svg",
        inkOf(marker.ink),
        marker.fill == Marker::Solid    ? "currentColor"
        : marker.fill == Marker::Hollow ? "var(--base)"
                                        : "none",
        marker.outline);
}

std::string markerAt(const Marker& marker, QPointF at, const QString& tip = {}) {
    std::string title;
    for (const auto& line : tip.split('\n', Qt::SkipEmptyParts)) {
        title.append(title.empty() ? "" : "\n").append(textOf(line));
    }
    title = title.empty() ? title : "<title>" + title + "</title>";
    return marker.shape.corners == 0
               ? fmt::format(R"(<circle class="point" cx="{:.1f}" cy="{:.1f}" r="{}">{}</circle>)", at.x(),
                             at.y(), marker.radius, title)
               : fmt::format(R"(<polygon class="point" points="{}">{}</polygon>)",
                             pointsOf(cornersOf(marker, at)), title);
}

std::string lineThrough(const QList<QPointF>& points, const Stroke& stroke) {
    std::string dashes;
    for (const double length : stroke.pen().dashPattern()) {
        dashes += fmt::format("{:.1f} ", length * stroke.width + 0.5);
    }
    return fmt::format(
        R"(<polyline {} fill="none" stroke="currentColor" stroke-width="{}" stroke-dasharray="{}" points="{}"/>)",
        inkOf(stroke.ink), stroke.width, dashes.empty() ? "none" : dashes, pointsOf(points));
}

std::string legendOf(const Plot& plot) {
    std::string html;
    const auto add = [&](const QString& name, const std::optional<Marker>& marker, const std::string& line) {
        if (!name.isEmpty()) {
            html += fmt::format(R"(<span><svg width="24" height="20">{}{}</svg> {}</span>)", line,
                                marker ? markerGroup(*marker) + markerAt(*marker, {12, 10}) + "</g>" : "",
                                textOf(name));
        }
    };
    for (const auto& series : plot.series) {
        add(series.name, series.marker, "");
    }
    for (const auto& line : plot.lines) {
        add(line.style.name, line.style.marker, lineThrough({{0, 10}, {24, 10}}, line.style.stroke));
    }
    return R"(<div class="legend">)" + html + "</div>";
}

class Drawing {
public:
    explicit Drawing(const Plot& plot) : plot_(plot), view_(plot.viewOf(plot.points)) {
        const double barsInARow =
            plot.series.front().barThickness > 0 ? static_cast<double>(plot.series.size()) : 1;
        const double height = plot.y.hasRows()
                                  ? std::clamp(view_.height() * std::max(22.0, 10 * barsInARow), 90.0, 860.0)
                                  : 340;
        const auto yTicks = plot.y.ticks({view_.top(), view_.bottom(), height}, 1.9 * lineHeight);
        double labelWidth = 0;
        for (const auto& tick : yTicks) {
            labelWidth = std::clamp(widthOf(tick.label), labelWidth, chartWidth / 2);
        }
        const double left = labelWidth + (plot.y.title.isEmpty() ? 14 : 36);
        area_ = {left, 8, chartWidth - left - 28, height};
        drawAxes(yTicks);
    }

    void drawLines() {
        for (const auto& line : plot_.lines) {
            const QPointF at = line.places.value(0);
            if (line.course == PlotLine::Bars || line.course == PlotLine::Arrows) {
                for (qsizetype i = 0; i + 1 < line.places.size(); i += 2) {
                    drawPath(line.places.mid(i, 2), line);
                }
            } else {
                drawPath(line.course == PlotLine::Path ? line.places
                         : line.course == PlotLine::Upright
                             ? QList<QPointF>{{at.x(), view_.top()}, {at.x(), view_.bottom()}}
                             : QList<QPointF>{{view_.left(), at.y()}, {view_.right(), at.y()}},
                         line);
            }
        }
    }

    void drawPoints(const std::function<QString(const PointKey&)>& describe) {
        std::vector<std::string> layers(plot_.series.size());
        for (const auto& point : plot_.points) {
            const Series& series = plot_.series[point.series];
            const QPointF at = toPixels(point.at);
            if (series.barThickness > 0) {
                const double thickness = series.barThickness / view_.height() * area_.height();
                layers[point.series] += fmt::format(
                    R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" opacity="{}"/>)",
                    area_.left(), at.y() - thickness / 2, at.x() - area_.left(), thickness,
                    series.barOpacity);
            }
            layers[point.series] +=
                markerAt(series.marker, at, point.tip.isEmpty() ? describe(point.key) : point.tip);
        }
        for (const auto emphasis :
             {Emphasis::Backdrop, Emphasis::Muted, Emphasis::Normal, Emphasis::Strong}) {
            for (std::size_t i = 0; i < layers.size(); ++i) {
                svg_ += plot_.series[i].emphasis == emphasis
                            ? markerGroup(plot_.series[i].marker) + layers[i] + "</g>\n"
                            : "";
            }
        }
    }

    /// Beside their points, where they cover nothing.
    void drawCaptions() {
        std::vector<QRectF> taken;
        std::vector<const PlotPoint*> captioned;
        for (const auto& point : plot_.points) {
            taken.emplace_back(toPixels(point.at) - QPointF(4, 4), QSizeF(8, 8));
            if (!point.caption.isEmpty()) {
                captioned.push_back(&point);
            }
        }
        std::ranges::stable_sort(captioned, std::greater(), [&](const PlotPoint* point) {
            return plot_.series[point->series].emphasis;
        });
        for (const PlotPoint* point : captioned) {
            const QSizeF size(widthOf(point->caption), lineHeight - 2);
            for (const double shift : {11.0, -11 - size.width()}) {
                const QRectF place(toPixels(point->at) + QPointF(shift, -size.height() / 2), size);
                if (area_.contains(place) && std::ranges::none_of(taken, [&](const QRectF& other) {
                        return other.intersects(place);
                    })) {
                    write(toPixels(point->at) + QPointF(shift > 0 ? 11 : -11, 4), shift > 0 ? "start" : "end",
                          point->caption, R"( class="caption")");
                    taken.push_back(place);
                    break;
                }
            }
        }
    }

    std::string svg() const {
        return fmt::format(
            R"(<svg class="chart" role="img" aria-label="{}" viewBox="0 0 {} {:.0f}">{}</svg>)",
            textOf(plot_.title), chartWidth, area_.bottom() + 3 * lineHeight, svg_);
    }

private:
    QPointF toPixels(QPointF place) const {
        return {area_.left() + (place.x() - view_.x()) / view_.width() * area_.width(),
                area_.bottom() - (place.y() - view_.y()) / view_.height() * area_.height()};
    }

    void write(QPointF at, std::string_view anchor, const QString& text, std::string_view more = "") {
        svg_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}"{}>{}</text>)", at.x(), at.y(),
                            anchor, more, textOf(text));
    }

    void drawAxes(const std::vector<Tick>& yTicks) {
        const auto rule = [&](QPointF from, QPointF to) {
            svg_ += fmt::format(R"(<polyline class="grid" points="{}"/>)", pointsOf({from, to}));
        };
        rule(area_.topLeft(), area_.bottomLeft());
        rule(area_.bottomLeft(), area_.bottomRight());
        for (const auto& tick :
             plot_.x.ticks({view_.left(), view_.right(), area_.width()}, 4.6 * lineHeight)) {
            const QPointF foot = toPixels({tick.at, view_.top()});
            rule(foot, {foot.x(), area_.top()});
            write(foot + QPointF(0, lineHeight + 2), "middle", tick.label);
        }
        for (const auto& tick : yTicks) {
            const QPointF start = toPixels({view_.left(), tick.at});
            rule(start, {area_.right(), start.y()});
            write(start + QPointF(-7, 4), "end", tick.label);
        }
        write({area_.center().x(), area_.bottom() + 2.6 * lineHeight}, "middle", plot_.x.title);
        write({-area_.center().y(), lineHeight}, "middle", plot_.y.title,
              R"svg( transform="rotate(-90)")svg");
    }

    void drawPath(const QList<QPointF>& places, const PlotLine& line) {
        for (auto piece : piecesWithin(places, view_)) {
            std::ranges::transform(piece, piece.begin(), [&](QPointF place) { return toPixels(place); });
            svg_ += lineThrough(piece, line.style.stroke);
            if (QLineF arrow(piece.front(), piece.back());
                line.course == PlotLine::Arrows && arrow.length() > 7) {
                arrow.setLength(arrow.length() - 6);
                const auto barb = [&](double turn) {
                    return arrow.p2() + QLineF::fromPolar(6, arrow.angle() + turn).p2();
                };
                svg_ += lineThrough({barb(155), arrow.p2(), barb(-155)}, line.style.stroke);
            }
        }
    }

    const Plot& plot_;
    QRectF view_;
    QRectF area_;
    std::string svg_;
};

} // namespace

void addChart(WebPage& page, const Plot& plot, const std::function<QString(const PointKey&)>& describe) {
    if (plot.points.empty()) {
        return;
    }
    Drawing drawing(plot);
    drawing.drawLines();
    drawing.drawPoints(describe);
    drawing.drawCaptions();
    page.addFigure(drawing.svg() + legendOf(plot), (plot.title + ". " + plot.note).toStdString());
}

} // namespace ks
