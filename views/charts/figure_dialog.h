#pragma once

#include "views/charts/chart_export.h"

class QWidget;

namespace ks {

/// Lets the user word and size a chart beside its preview, then asks for a file and writes it.
void askForFigure(QWidget* parent, ChartPicture picture);

} // namespace ks
