#include "views/results/cases_pane.h"

#include "models/limits/trial_distances.h"
#include "models/reports/distance_text.h"
#include "models/reports/sheets/case_sheets.h"
#include "models/reports/trial_report.h"
#include "models/session/qt_text.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/plots/trial_plots.h"

namespace ks {

CasesPane::CasesPane(Selection& selection, LibrarySession& library)
    : TrialPane(selection, library),
      log_(named(new QPlainTextEdit, "caseLog", tr("The case's errors and log"))),
      whatIf_(new WhatIfField("trialWhatIf")) {
    log_->setReadOnly(true);
    log_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    log_->setFont(Theme::monospaceFont());
    setRole(log_, "field");
    headline_->hide();
    left_->addWidget(log_);
    right_->addWidget(whatIf_);

    connect(table_, &SheetView::itemPicked, this, &CasesPane::showCase);
    connect(whatIf_, &WhatIfField::edited, this, [this] { fillChart(PlotView::Zoom::Reset); });
    connect(&chart_->view(), &PlotView::itemPicked, this, [this](std::int64_t item) {
        if (plotting()) {
            return; // The point is of the chart that is being replaced.
        }
        if (view_ == View::Standing) {
            emit trialPicked(item);
        } else {
            table_->showItem(static_cast<std::size_t>(item));
            showCase(static_cast<std::size_t>(item));
        }
    });
}

void CasesPane::present(AssessmentPtr assessment, View view) {
    // For the same subject, the zoom and the current row stay.
    const bool same = assessment_ && assessment_->trial->id == assessment->trial->id && view_ == view;
    assessment_ = std::move(assessment);
    view_ = view;
    setOptionalText(headline_, view == View::Cases && knowsRoom(*assessment_)
                                   ? shown(nextCaseLine(*assessment_))
                                   : QString());
    chartSide_->setVisible(view != View::Facts);
    whatIf_->setGroup(assessment_->group());
    whatIf_->setVisible(view == View::Standing && assessment_->group() != nullptr);
    auto item = same ? table_->currentItem() : std::nullopt;
    table_->setSheet(view == View::Facts ? trialFactsSheet(*assessment_->trial) : casesSheet(assessment_));
    fillChart(same ? PlotView::Zoom::Keep : PlotView::Zoom::Reset);
    if (!item && view != View::Facts && assessment_->cases.front().failed()) {
        item = 0;
    }
    item = item < table_->sheet().items.size() ? item : std::nullopt;
    table_->showItem(item);
    showCase(item);
}

void CasesPane::release() {
    TrialPane::release();
    whatIf_->setGroup(nullptr);
    assessment_.reset();
}

void CasesPane::fillChart(PlotView::Zoom zoom) {
    plot(
        [view = view_, assessment = assessment_, assessor = library_.assessor(), typed = whatIf_->typed()] {
            return view == View::Standing ? standingPlot(*assessment, *assessor, typed)
                   : view == View::Cases  ? casesPlot(*assessment)
                                          : Plot();
        },
        zoom);
}

void CasesPane::showCase(std::optional<std::size_t> item) {
    chart_->view().setSelected(view_ != View::Cases ? PointKey(assessment_->trial->id)
                               : item               ? PointKey(static_cast<std::int64_t>(*item))
                                                    : PointKey());
    const AssessedCase* picked = item && view_ != View::Facts ? &assessment_->cases.at(*item) : nullptr;
    const auto text = picked != nullptr && picked->measured != nullptr
                          ? joined({joined({describeParameters(picked->parameters), statusText(*picked),
                                            caseFacts(*picked->measured)}),
                                    picked->measured->log},
                                   "\n")
                      : view_ == View::Facts ? assessment_->trial->note
                                             : "";
    log_->setPlainText(shownLines(trimmed(text)).join('\n'));
    log_->setVisible(!text.empty());
    log_->setFixedHeight(log_->fontMetrics().lineSpacing() * std::clamp(log_->blockCount() + 1, 2, 8) + 14);
}

} // namespace ks
