#pragma once

#include "views/charts/plot_view.h"

#include <QLabel>
#include <QToolButton>

namespace ks {

/// A plot with its legend, its note and a way back from a zoom.
class PlotPanel : public QWidget {
    Q_OBJECT
public:
    /// What tests find its parts by.
    struct Names {
        const char* plot;
        const char* legend;
        const char* note;
        const char* resetZoom;
    };

    explicit PlotPanel(const Names& names);

    PlotView& view() const { return *view_; }
    void setPlot(Plot plot, PlotView::Zoom zoom);
    /// Asks for a file, and writes `plot` to it, zoomed as the view is.
    void exportPlot(Plot plot);

private:
    PlotView* view_;
    Legend* legend_;
    QLabel* note_;
    QToolButton* resetZoom_;
};

} // namespace ks
