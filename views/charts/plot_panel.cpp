#include "views/charts/plot_panel.h"

#include "models/session/qt_text.h"
#include "views/charts/figure_dialog.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

namespace ks {

PlotPanel::PlotPanel(const Names& names)
    : view_(named(new PlotView, names.plot, tr("Chart"))),
      legend_(named(new Legend, names.legend, tr("Legend"))), note_(makeLabel(names.note, Tone::Muted)),
      resetZoom_(makeToolButton(names.resetZoom, tr("Reset zoom"))) {
    note_->setFont(Theme::font(0.9));
    view_->setToolTip(toolTipOf(
        tr("Scroll or press + and − to zoom, and drag to pan. The arrow keys step through the points.")));
    setFocusProxy(view_);
    auto* layout = pageLayout(this);
    layout->addWidget(view_, 1);
    // It lies on the chart, and only while there is a zoom to reset.
    auto* overlay = new QHBoxLayout(view_);
    overlay->setContentsMargins(0, 10, 30, 0);
    overlay->addWidget(resetZoom_, 0, Qt::AlignRight | Qt::AlignTop);
    setRole(resetZoom_, "active");
    resetZoom_->hide();
    auto* foot = addPadded(layout);
    foot->setContentsMargins(12, 0, 12, 6);
    foot->setSpacing(0);
    foot->addWidget(legend_);
    foot->addWidget(note_);

    connect(resetZoom_, &QToolButton::clicked, view_, &PlotView::resetZoom);
    connect(view_, &PlotView::viewChanged, this, [this] {
        legend_->setEntries(view_->legendEntries());
        resetZoom_->setVisible(view_->zoomed());
    });
}

void PlotPanel::setPlot(Plot plot, PlotView::Zoom zoom) {
    setOptionalText(note_, plot.points.empty() ? QString() : plot.note);
    view_->setAccessibleDescription(plot.note);
    view_->setPlot(std::move(plot), zoom);
}

void PlotPanel::exportPlot(Plot plot) {
    askForFigure(this, {std::move(plot), view_->zoomed() ? std::optional(view_->view()) : std::nullopt});
}

} // namespace ks
