#pragma once

#include "models/base/problem.h"
#include "views/charts/figure.h"

#include <QImage>

#include <filesystem>
#include <optional>

namespace ks {

inline constexpr double pixelsPerMillimetre = 96 / 25.4;
inline constexpr int leastFontPoints = 5;
inline constexpr int mostFontPoints = 24;

struct ChartPicture {
    Plot plot;
    std::optional<QRectF> view; ///< The whole plot, unless it is zoomed.
    Wording wording;
    QSizeF size{900, 560};            ///< At 96 to the inch.
    double pngDensity = 2;            ///< A PNG has so many times the pixels each way.
    std::optional<double> fontPoints; ///< Of the labels. Markers and lines grow with it.
    bool onPaper = false;             ///< In the light colours, whatever the theme.
    bool withData = false;            ///< Its points go beside it, as CSV.

    /// A PNG then has 300 pixels to the inch.
    void setMillimetres(QSizeF millimetres);
};

/// The size of labels in the window.
double usualFontPoints();

Result<QImage> chartImage(const ChartPicture& picture);

/// Writes the chart, with its title, legend, note and credits, as PNG, SVG or PDF by the path's extension.
Result<Done> exportChart(const ChartPicture& picture, const std::filesystem::path& path);

} // namespace ks
