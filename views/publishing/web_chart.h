#pragma once

#include "models/reports/sheets/web_page.h"
#include "views/charts/plot.h"

namespace ks {

/// Adds the plot as SVG that follows the reader's theme, with its legend and note. Each point says its values
/// under the pointer, in `describe`'s words if it has no tip. A plot without points adds nothing.
void addChart(WebPage& page, const Plot& plot, const std::function<QString(const PointKey&)>& describe);

} // namespace ks
