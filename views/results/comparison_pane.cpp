#include "views/results/comparison_pane.h"

#include "models/reports/sheets/comparison_sheets.h"
#include "models/reports/trial_comparison_text.h"
#include "models/session/qt_text.h"
#include "views/common/diff_view.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/plots/version_plots.h"

#include <QSplitter>

#include <set>

namespace ks {
namespace {

/// To each side. More can't be read as a list, and selecting two trials compares any.
constexpr std::size_t maxOffered = 50;

} // namespace

ComparisonPane::ComparisonPane(Selection& selection, LibrarySession& library)
    : TrialPane(selection, library), other_(makeComboBox("otherTrial", tr("The trial to compare with"), 30)),
      diffSummary_(makeLabel("diffSummary", Tone::Muted)), diff_(new DiffView) {
    top_->addWidget(other_, 0, Qt::AlignTop);
    diffSummary_->setFont(Theme::font(0.9));
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(6, 0, 0, 2);
    bar->addWidget(diffSummary_, 1);
    side_ = addChoices(bar, this, {{"showDiff", tr("What changed")}, {"showRatios", tr("Chart")}});
    right_->insertLayout(0, bar);
    right_->addWidget(diff_, 1);
    right_->setContentsMargins(2, 0, 8, 4);
    halves_->setSizes({6000, 4000});
    showSide();

    connect(other_, &QComboBox::activated, this, [this](int index) {
        chosen_ = others_.at(static_cast<std::size_t>(index));
        asked_.reset();
        fill();
    });
    connect(side_, &QButtonGroup::idClicked, this, [this](int id) {
        chartChosen_ = id == 1;
        showSide();
    });
    connect(table_, &SheetView::itemPicked, this, &ComparisonPane::showCase);
    connect(&chart_->view(), &PlotView::itemPicked, this, [this](std::int64_t item) {
        if (!plotting()) {
            showCase(static_cast<std::size_t>(item));
        }
    });
}

void ComparisonPane::present(AssessmentPtr assessment, ProgressPtr progress, std::size_t current) {
    assessment_ = std::move(assessment);
    progress_ = std::move(progress);
    current_ = current;
    if (asked_ && asked_->second != assessment_->trial->id) {
        asked_.reset();
    }
    fill();
}

void ComparisonPane::release() {
    TrialPane::release();
    diffing_.cancel();
    assessment_.reset();
    progress_.reset();
    comparison_.reset();
}

std::optional<TrialId> ComparisonPane::offer() {
    const auto& steps = progress_->steps;
    const TrialSet& all = progress_->assessor->trials();
    const auto idAt = [&](std::optional<std::size_t> place) {
        return place ? std::optional(steps[*place].trial->id) : std::nullopt;
    };
    std::optional<TrialId> wanted;
    for (const auto id :
         {asked_ ? std::optional(asked_->first) : std::nullopt,
          chosen_ && progress_->placeOf(*chosen_) ? chosen_ : std::nullopt, idAt(progress_->pinned),
          idAt(steps[current_].previous), idAt(std::min(current_ + 1, steps.size() - 1))}) {
        wanted = !wanted && id && id != idAt(current_) && all.find(*id) ? id : wanted;
    }
    std::set<std::size_t, std::greater<>> places{progress_->best.value_or(current_),
                                                 progress_->pinned.value_or(current_),
                                                 progress_->placeOf(wanted.value_or(0)).value_or(current_)};
    for (auto place = current_ - std::min(current_, maxOffered);
         place < std::min(steps.size(), current_ + maxOffered); ++place) {
        places.insert(place);
    }
    places.erase(current_);
    others_.clear();
    QStringList names;
    for (const auto place : places) {
        others_.push_back(steps[place].trial->id);
        const auto remark = place == progress_->pinned ? tr(", pinned")
                            : place == progress_->best ? tr(", best")
                                                       : QString();
        names << tr("against version %1%2 (trial %3): %4")
                     .arg(place + 1)
                     .arg(remark)
                     .arg(others_.back())
                     .arg(shown(steps[place].trial->title()));
    }
    if (wanted && !rowIn(others_, *wanted)) {
        names << tr("against trial %1: %2")
                     .arg(others_.emplace_back(*wanted))
                     .arg(shown(all.find(*wanted)->title()));
    }
    other_->clear();
    other_->addItems(names);
    other_->setCurrentIndex(rowIn(others_, wanted.value_or(0)).value_or(0));
    return wanted;
}

void ComparisonPane::fill() {
    if (!assessment_) {
        return;
    }
    const auto id = offer();
    const auto other = id ? library_.trial(*id) : nullptr;
    const bool same = other && comparison_ && comparison_->first->id == other->id &&
                      comparison_->second->id == assessment_->trial->id;
    comparison_ = other ? std::make_shared<const TrialComparison>(
                              compareTrials(*library_.assessor()->assess(other), *assessment_))
                        : nullptr;
    other_->setVisible(other != nullptr);
    chartSide_->setVisible(other != nullptr);
    setOptionalText(headline_, other ? shown(summaryOf(*comparison_)) : "");
    auto item = same ? table_->currentItem() : std::nullopt;
    table_->setSheet(other ? trialComparisonSheet(*comparison_)
                           : Sheet{.emptyText = "This problem has no other version. To compare any two "
                                                "trials, choose All trials and select both."});
    plot([comparison = comparison_] { return comparison ? comparisonPlot(*comparison) : Plot(); },
         same ? PlotView::Zoom::Keep : PlotView::Zoom::Reset);
    diffing_.cancel();
    if (!other) {
        return;
    }
    if (const auto place = asked_ ? std::exchange(asked_->caseInSecond, {}) : std::nullopt) {
        item = std::ranges::find(comparison_->cases, place, &CasePair::second) - comparison_->cases.begin();
    }
    showCase(item < comparison_->cases.size() ? item : std::nullopt);
    if (!same) {
        diff_->setLines({});
        diffSummary_->setText(tr("Comparing the sources…"));
    }
    diffing_.run([other, own = assessment_->trial] { return diffOf(*other, *own); },
                 [this](TrialDiff diff) {
                     diffSummary_->setText(
                         shown(summaryOf(diff, *comparison_->firstTrial, *comparison_->secondTrial)));
                     anyChange_ = !diff.lines.empty();
                     diff_->setLines(std::move(diff.lines));
                     showSide();
                 });
}

void ComparisonPane::showSide() {
    const bool charted = chartChosen_.value_or(!anyChange_);
    side_->button(charted ? 1 : 0)->setChecked(true);
    chart_->setVisible(charted);
    diff_->setVisible(!charted);
}

void ComparisonPane::showCase(std::optional<std::size_t> item) {
    table_->showItem(item);
    chart_->view().setSelected(item ? PointKey(static_cast<std::int64_t>(*item)) : PointKey());
}

} // namespace ks
