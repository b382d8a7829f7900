#include "views/results/trial_tabs.h"

#include "models/analysis/display.h"
#include "models/analysis/names.h"
#include "models/analysis/trial_report.h"
#include "models/items/qt_text.h"
#include "models/sheets/trial_sheets.h"
#include "views/charts/trial_plots.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QSplitter>

namespace ks {
namespace {

/// More than a list can be read for. Selecting two trials compares any.
constexpr std::size_t maxOffered = 100;

QString linesOf(std::string_view text) {
    const auto plain = replaced(replaced(trimmed(text), "\r\n", "\n"), "\t", "    ");
    QStringList lines;
    for (const auto line : split(plain, "\n")) {
        lines << shown(line);
    }
    return lines.join('\n');
}

} // namespace

TrialTabs::TrialTabs(Selection& selection, OwnResults& results)
    : selection_(selection), results_(results),
      tabs_(named(new QTabBar, "trialTabs", tr("Views of the trial"))),
      other_(makeComboBox("otherTrial", tr("The trial to compare with"), 28)),
      headline_(makeLabel("trialHeadline")),
      table_(named(new SheetView(selection), "trialTable", tr("The trial as a table"))),
      log_(named(new QPlainTextEdit, "caseLog", tr("The case's errors and log"))), chartSide_(new QWidget),
      chart_(new PlotPanel({"trialPlot", "trialLegend", "trialChartNote", "resetTrialZoom"})),
      whatIf_(new WhatIfField("trialWhatIf")),
      exportChart_(makeToolButton("exportTrialChart", tr("Export chart…"))) {
    for (const auto& title : {tr("Against #1"), tr("Cases"), tr("Progress"), tr("Compare"), tr("Details")}) {
        tabs_->addTab(title);
    }
    tabs_->setDrawBase(false);
    tabs_->setUsesScrollButtons(false);
    setRole(tabs_, "compact");
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    log_->setReadOnly(true);
    log_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    log_->setFont(Theme::monospaceFont());
    setRole(log_, "field");
    headline_->setContentsMargins(6, 2, 6, 4);
    auto* exportTable = makeToolButton("exportTrialTable", tr("Export table…"));

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(3, 0, 8, 2);
    bar->setSpacing(4);
    bar->addWidget(tabs_);
    bar->addWidget(other_);
    bar->addStretch();
    bar->addWidget(exportTable);
    bar->addWidget(exportChart_);
    auto* tableSide = new QWidget;
    auto* left = pageLayout(tableSide);
    left->setContentsMargins(6, 0, 4, 4);
    left->addWidget(headline_);
    left->addWidget(table_, 1);
    left->addWidget(log_);
    auto* right = pageLayout(chartSide_);
    right->addWidget(chart_, 1);
    right->addWidget(whatIf_);
    auto* halves = new QSplitter;
    halves->setChildrenCollapsible(false);
    halves->addWidget(tableSide);
    halves->addWidget(chartSide_);
    halves->setSizes({6000, 4000});
    auto* layout = pageLayout(this);
    layout->addLayout(bar);
    layout->addWidget(halves, 1);

    connect(tabs_, &QTabBar::currentChanged, this, [this] {
        chosenTab_ = tab();
        fill();
    });
    connect(other_, &QComboBox::activated, this, [this](int index) {
        chosenOther_ = others_.at(static_cast<std::size_t>(index))->id;
        fill();
    });
    connect(table_, &SheetView::itemPicked, this, &TrialTabs::pickRow);
    connect(&chart_->view(), &PlotView::itemPicked, this, &TrialTabs::pickPoint);
    connect(&chart_->view(), &PlotView::runPicked, this, [this](const Digest& run) {
        selection_.select(run);
        chart_->view().setSelectedRun(run);
    });
    chart_->view().setDescriber([this](const Digest& digest) {
        const Run* run = assessment_->snapshot->find(digest);
        return run != nullptr ? QStringList{shown(runLabel(*run)),
                                            toQt(joined({formatPrimary(*run), sourceLine(*run->record)})),
                                            toQt(standingLine(*run))}
                                    .join('\n')
                              : QString();
    });
    connect(whatIf_, &WhatIfField::edited, this, [this] { fillChart(PlotView::Zoom::Reset); });
    connect(exportTable, &QToolButton::clicked, table_, &TableView::exportRows);
    connect(exportChart_, &QToolButton::clicked, this, &TrialTabs::exportChart);
}

void TrialTabs::choose(Tab tab, std::optional<TrialId> other) {
    chosenTab_ = tab;
    chosenOther_ = other;
}

void TrialTabs::present(AssessmentPtr assessment) {
    assessment_ = std::move(assessment);
    const bool stands =
        assessment_->solScore || (assessment_->projection && assessment_->group()->scored > 0);
    const QSignalBlocker notTheUser(tabs_);
    tabs_->setCurrentIndex(chosenTab_ == StandingTab && !stands ? CasesTab : chosenTab_);
    fill();
}

void TrialTabs::fill() {
    const TrialPtr& trial = assessment_->trial;
    steps_ = tab() == ProgressTab ? progressOf(trial, *results_.assessor()) : std::vector<ProgressStep>();
    const auto other = tab() == CompareTab ? offerOthers() : nullptr;
    comparison_ = other ? std::optional(compareTrials(other, trial)) : std::nullopt;
    other_->setVisible(other != nullptr);
    chartSide_->setVisible(tab() < CompareTab || comparison_);
    whatIf_->setGroup(assessment_->group());
    whatIf_->setVisible(tab() == StandingTab && assessment_->group() != nullptr);

    const auto subject = QString("%1 %2 %3").arg(tab()).arg(trial->id).arg(other ? other->id : 0);
    const bool same = std::exchange(subject_, subject) == subject;
    auto item = same ? table_->currentItem() : std::nullopt;
    fillTable();
    fillChart(same ? PlotView::Zoom::Keep : PlotView::Zoom::Reset);
    if (tab() == ProgressTab) {
        item = std::ranges::find(steps_, trial->id,
                                 [](const ProgressStep& step) { return step.assessment->trial->id; }) -
               steps_.begin();
    } else if (!item && tab() <= CasesTab && assessment_->cases.front().failed()) {
        item = 0;
    }
    item = item < table_->sheet().items.size() ? item : std::nullopt;
    table_->showItem(item);
    showCase(item);
}

void TrialTabs::fillTable() {
    setOptionalText(headline_,
                    comparison_ ? shown(comparison_->headline() + ". " + comparison_->tally()) : "");
    switch (tab()) {
    case ProgressTab:
        table_->setSheet(progressSheet(steps_, results_.assessor()));
        break;
    case CompareTab:
        table_->setSheet(comparison_
                             ? trialComparisonSheet(*comparison_)
                             : Sheet{.emptyText = "This operation has no other trial. To compare any two, "
                                                  "select both in the list."});
        break;
    case FactsTab:
        table_->setSheet(trialFactsSheet(*assessment_->trial));
        break;
    default:
        table_->setSheet(casesSheet(assessment_));
    }
}

void TrialTabs::fillChart(PlotView::Zoom zoom) {
    plot_ = tab() == StandingTab   ? standingPlot(assessment_, *results_.assessor(), whatIf_->typed())
            : tab() == CasesTab    ? casesPlot(*assessment_)
            : tab() == ProgressTab ? progressPlot(steps_, assessment_->trial->id)
            : comparison_          ? comparisonPlot(*comparison_)
                                   : Plot();
    exportChart_->setEnabled(!plot_.points.empty());
    chart_->setPlot(plot_, zoom);
}

TrialPtr TrialTabs::offerOthers() {
    const Trial& trial = *assessment_->trial;
    auto chosen = chosenOther_ != trial.id ? results_.trials().find(chosenOther_.value_or(0)) : nullptr;
    others_.clear();
    std::ranges::copy_if(results_.trials().trials, std::back_inserter(others_), [&](const TrialPtr& other) {
        return other->id != trial.id && other->operation == trial.operation;
    });
    // Earlier ones first, the nearest of them on top.
    std::ranges::sort(others_, std::greater(), [&](const TrialPtr& other) {
        return std::tuple(std::pair(other->date().time, other->id) < std::pair(trial.date().time, trial.id),
                          other->date().time, other->id);
    });
    others_.resize(std::min(others_.size(), maxOffered));
    if (chosen && std::ranges::count(others_, chosen) == 0) {
        others_.push_back(chosen);
    }
    other_->clear();
    for (const auto& other : others_) {
        other_->addItem(tr("against %1: %2").arg(other->id).arg(shown(other->title())));
    }
    other_->setCurrentIndex(rowIn(others_, chosen).value_or(0));
    return chosen || others_.empty() ? chosen : others_.front();
}

void TrialTabs::pickRow(std::size_t item) {
    if (tab() == ProgressTab) {
        // Later, as it replaces the rows that are being picked from.
        QMetaObject::invokeMethod(
            this, [this, id = steps_.at(item).assessment->trial->id] { emit trialPicked(id); },
            Qt::QueuedConnection);
    } else {
        showCase(item);
    }
}

void TrialTabs::pickPoint(std::int64_t item) {
    if (tab() == StandingTab || tab() == ProgressTab) {
        emit trialPicked(item);
    } else {
        table_->showItem(static_cast<std::size_t>(item));
        showCase(static_cast<std::size_t>(item));
    }
}

void TrialTabs::showCase(std::optional<std::size_t> item) {
    const bool chartsCases = tab() == CasesTab || tab() == CompareTab;
    chart_->view().setSelectedRun(!chartsCases ? keyOfItem(assessment_->trial->id)
                                  : item       ? keyOfItem(static_cast<std::int64_t>(*item))
                                               : std::optional<Digest>());
    const AssessedCase* picked = item && tab() <= CasesTab ? &assessment_->cases.at(*item) : nullptr;
    const auto text =
        picked != nullptr && picked->measured != nullptr
            ? joined({joined({describeAxes(picked->axes), statusText(*picked), caseFacts(*picked->measured)}),
                      picked->measured->log},
                     "\n")
        : tab() == FactsTab ? assessment_->trial->note
                            : "";
    log_->setPlainText(linesOf(text));
    log_->setVisible(!text.empty());
    log_->setFixedHeight(log_->fontMetrics().lineSpacing() * std::clamp(log_->blockCount() + 1, 2, 8) + 14);
}

} // namespace ks
