// A plot as it leaves the window: in other words, and as numbers.
#pragma once

#include "views/charts/plot.h"

#include <map>

namespace ks {

/// What is left empty stays as it is.
struct Wording {
    std::optional<QString> title;
    std::optional<QString> xTitle;
    std::optional<QString> yTitle;
    std::map<QString, QString> names; ///< Of series and lines, by their own.
    bool impersonal = false;          ///< Nothing is called "You" or "your".
    bool withoutNote = false;         ///< Nor the credit.
};

/// Those that its legend can show, each once.
QStringList seriesNames(const Plot& plot);

Plot reworded(Plot plot, const Wording& wording);

inline constexpr std::string_view plotCsvStart = "series,label,";

/// Its points as CSV, unrounded: series, label, x and y.
std::string plotCsv(const Plot& plot);

} // namespace ks
