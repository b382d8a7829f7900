#pragma once

#include "models/analysis/trial_comparison.h"
#include "models/items/own_results.h"
#include "models/items/selection.h"
#include "views/charts/plot_panel.h"
#include "views/common/sheet_view.h"
#include "views/common/what_if_field.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QTabBar>

namespace ks {

/// A trial in detail: for each tab, a table beside its chart.
class TrialTabs : public QWidget {
    Q_OBJECT
public:
    enum Tab { StandingTab, CasesTab, ProgressTab, CompareTab, FactsTab };

    TrialTabs(Selection& selection, OwnResults& results);

    void present(AssessmentPtr assessment);
    /// The next present() shows this tab. On the Compare tab, `other` is the trial to set it against.
    void choose(Tab tab, std::optional<TrialId> other = {});
    void forgetOther() { chosenOther_.reset(); }
    void exportChart() { chart_->exportPlot(plot_); }

signals:
    void trialPicked(ks::TrialId id);

private:
    Tab tab() const { return static_cast<Tab>(tabs_->currentIndex()); }
    void fill();
    void fillTable();
    void fillChart(PlotView::Zoom zoom);
    /// Lists the operation's other trials, and returns the chosen one or else the one before this.
    TrialPtr offerOthers();
    void pickRow(std::size_t item);
    void pickPoint(std::int64_t item);
    void showCase(std::optional<std::size_t> item);

    Selection& selection_;
    OwnResults& results_;
    AssessmentPtr assessment_;
    Tab chosenTab_ = StandingTab; ///< A trial with nothing to stand against shows its cases instead.
    std::optional<TrialId> chosenOther_;
    std::vector<TrialPtr> others_;
    std::vector<ProgressStep> steps_;
    std::optional<TrialComparison> comparison_;
    Plot plot_;
    QString subject_; ///< While it stays the same, so do the zoom and the current row.

    QTabBar* tabs_;
    QComboBox* other_;
    QLabel* headline_;
    SheetView* table_;
    QPlainTextEdit* log_;
    QWidget* chartSide_;
    PlotPanel* chart_;
    WhatIfField* whatIf_;
    QToolButton* exportChart_;
};

} // namespace ks
