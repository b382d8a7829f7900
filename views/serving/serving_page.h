#pragma once

#include "models/serving/cohort_search.h"
#include "views/charts/plot.h"
#include "views/pages/sheet_page.h"

namespace ks {

class PlotPanel;
class ServingRunPane;

/// LLM serving results: the cohorts, one's ranking, and one run. The window's search and selection are of
/// kernel runs, so it has its own.
class ServingPage : public SheetPage {
    Q_OBJECT

public:
    explicit ServingPage(const Workspace& workspace);

    bool exportChart() override;

private:
    bool concerns(Selection::Change change) const override { return change.snapshot; }
    void fill() override;
    QLayout* makeFilters();
    void adopt(ServingPtr results);
    void listCohorts();
    void showCohort(const Cohort* cohort);
    void showRun(std::size_t item);
    Plot plot() const;

    LibrarySession& library_;
    QLineEdit* words_;
    std::array<QComboBox*, allFacets.size()> facets_{};
    SheetPanel* cohortPanel_;
    SheetPanel* runPanel_;
    QButtonGroup* views_ = nullptr;
    PlotPanel* chart_;
    QWidget* middle_;
    ServingRunPane* detail_;
    ServingPtr results_; ///< Null until they are loaded. The rest point into it.
    std::vector<const Cohort*> cohorts_;
    const Cohort* cohort_ = nullptr;
    std::vector<const ServingRun*> runs_;
    Digest chosenCohort_; ///< These two outlive a new import.
    Digest chosenRun_;
};

} // namespace ks
