#include "views/results/lineup_pane.h"

#include "models/reports/sheets/comparison_sheets.h"
#include "models/session/qt_text.h"
#include "models/trials/assessor.h"
#include "views/common/widgets.h"
#include "views/plots/speedup_plot.h"
#include "views/plots/version_plots.h"

#include <QSplitter>

namespace ks {

LineupPane::LineupPane(Selection& selection, LibrarySession& library)
    : TrialPane(selection, library), along_(makeComboBox("lineupAlong", tr("What the rows are"), 16)),
      baseline_(makeComboBox("lineupBaseline", tr("What the chart shows"), 20)) {
    top_->addWidget(along_, 0, Qt::AlignTop);
    top_->addWidget(baseline_, 0, Qt::AlignTop);
    connect(baseline_, &QComboBox::activated, this, &LineupPane::fill);
    halves_->setSizes({7100, 2900});
    connect(along_, &QComboBox::activated, this, [this](int index) {
        chosen_ =
            index > 0 ? std::optional(parameters_.at(static_cast<std::size_t>(index - 1))) : std::nullopt;
        fill();
    });
    connect(&chart_->view(), &PlotView::itemPicked, this,
            [this](std::int64_t item) { table_->showItem(static_cast<std::size_t>(item)); });
}

void LineupPane::present(const std::vector<TrialId>& ids) {
    std::vector<TrialPtr> trials;
    for (const TrialId id : ids) {
        if (auto trial = library_.trial(id)) {
            trials.push_back(std::move(trial));
        }
    }
    if (trials.empty()) {
        release();
        return;
    }
    using Made = std::pair<std::shared_ptr<const Lineup>, std::vector<std::string>>;
    liningUp_.run(
        [trials, assessor = library_.assessor()] {
            std::vector<AssessmentPtr> assessed(trials.size());
            std::ranges::transform(trials, assessed.begin(),
                                   [&](const TrialPtr& trial) { return assessor->assess(trial); });
            const auto lineup = std::make_shared<const Lineup>(lineUp(std::move(assessed), *assessor));
            return Made(lineup, lineup->varyingParameters());
        },
        [this](Made made) {
            std::tie(lineup_, parameters_) = std::move(made);
            const auto chosen = baseline_->currentText();
            baseline_->clear();
            baseline_->addItem(tr("chart the times"));
            for (const auto& own : lineup_->trials) {
                baseline_->addItem(tr("speed-up over trial %1").arg(own->trial->id));
            }
            baseline_->setCurrentText(chosen);
            along_->clear();
            along_->addItem(tr("by case"));
            for (const auto& name : parameters_) {
                along_->addItem(tr("along %1").arg(shown(name)));
            }
            along_->setCurrentIndex(rowIn(parameters_, chosen_.value_or("")).value_or(-1) + 1);
            fill();
        });
}

void LineupPane::release() {
    TrialPane::release();
    liningUp_.cancel();
    lineup_.reset();
}

void LineupPane::fill() {
    if (!lineup_) {
        return;
    }
    const auto rows = along_->currentIndex() > 0 ? lineup_->along(*chosen_) : lineup_->rows;
    Sheet sheet = lineupSheet(*lineup_, rows);
    headline_->setText(shown(sheet.note));
    table_->setSheet(std::move(sheet));
    plot(
        [lineup = lineup_, rows, choice = static_cast<std::size_t>(baseline_->currentIndex())] {
            return choice > 0 ? speedupPlot(*lineup, rows, choice - 1) : lineupPlot(*lineup, rows);
        },
        PlotView::Zoom::Reset);
}

} // namespace ks
