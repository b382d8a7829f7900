#include "views/results/limits_pane.h"

#include "models/reports/distance_text.h"
#include "models/reports/sheets/case_sheets.h"
#include "models/session/qt_text.h"
#include "models/trials/progress.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/dialogs/hardware_dialogs.h"
#include "views/plots/roofline_plots.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSplitter>
#include <QToolButton>

namespace ks {

LimitsPane::LimitsPane(Selection& selection, LibrarySession& library)
    : TrialPane(selection, library), explanation_(makeLabel("caseExplanation", Tone::Muted)),
      peaks_(makeToolButton("trialPeaks", tr("Give its GPU's peaks…"))),
      formulas_(makeToolButton("trialFormulas", tr("Formulas…"))) {
    headline_->setFont(Theme::font(1, QFont::Medium));
    explanation_->setFont(Theme::font(0.9));
    explanation_->setContentsMargins(6, 4, 0, 2);
    formulas_->setToolTip(tr("Give this problem's FLOPs or bytes as arithmetic on its axes"));
    top_->addWidget(peaks_, 0, Qt::AlignTop);
    top_->addWidget(formulas_, 0, Qt::AlignTop);
    left_->addWidget(explanation_);
    halves_->setSizes({5200, 4800});
    connect(table_, &SheetView::itemPicked, this, &LimitsPane::showCase);
    connect(&chart_->view(), &PlotView::itemPicked, this, [this](std::int64_t item) {
        if (!plotting()) {
            table_->showItem(static_cast<std::size_t>(item));
            showCase(static_cast<std::size_t>(item));
        }
    });
    connect(peaks_, &QToolButton::clicked, this,
            [this] { editPeaks(this, library_, assessment_->trial->gpu.value_or("")); });
    connect(formulas_, &QToolButton::clicked, this,
            [this] { editFormulas(this, library_, assessment_->snapshot, assessment_->link->problemName); });
}

void LimitsPane::present(AssessmentPtr assessment, const TrialProgress& versions) {
    const bool same = assessment_ && assessment_->trial->id == assessment->trial->id;
    assessment_ = std::move(assessment);
    const Trial& trial = *assessment_->trial;
    headline_->setText(shown(nextCaseLine(*assessment_)));
    peaks_->setVisible(trial.gpu && peaksOf(*trial.gpu, library_.notebook()->gpus) == nullptr);
    formulas_->setVisible(!trial.profiled);
    table_->setSheet(caseDistancesSheet(assessment_));
    plot([own = assessment_,
          relatives = relativesOf(trial, versions, [this](TrialId id) { return library_.trial(id); }),
          assessor = library_.assessor(),
          notebook = library_.notebook()] { return trialRoofline(*own, relatives, *assessor, *notebook); },
         same ? PlotView::Zoom::Keep : PlotView::Zoom::Reset);
    const auto& items = table_->sheet().items;
    const auto first = items.empty() ? std::nullopt : std::optional(items.front());
    table_->showItem(first);
    showCase(first);
}

void LimitsPane::release() {
    TrialPane::release();
    assessment_.reset();
}

void LimitsPane::showCase(std::optional<std::size_t> item) {
    chart_->view().setSelected(item ? PointKey(static_cast<std::int64_t>(*item)) : PointKey());
    setOptionalText(
        explanation_,
        shown(joined({item ? explanationOf(assessment_->cases.at(*item).distance) : "", table_->sheet().note},
                     " ")));
}

} // namespace ks
