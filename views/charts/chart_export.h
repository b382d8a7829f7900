#pragma once

#include "models/base/problem.h"
#include "views/charts/plot.h"

#include <QRectF>

#include <filesystem>
#include <optional>

namespace ks {

struct ChartPicture {
    Plot plot;
    PointKey selected;
    std::optional<QRectF> view; ///< The whole plot, unless it is zoomed.
    QSize size{900, 560};       ///< A PNG has twice as many pixels each way.
};

/// Writes the chart, with its title, legend, note and credits, as PNG, SVG or PDF by the path's extension.
Result<Done> exportChart(const ChartPicture& picture, const std::filesystem::path& path);

} // namespace ks
