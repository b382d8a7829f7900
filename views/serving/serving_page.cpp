#include "views/serving/serving_page.h"

#include "models/library/catalog_store.h"
#include "models/reports/sheets/serving_sheets.h"
#include "models/reports/sheets/sheet_text.h"
#include "models/session/library_session.h"
#include "models/session/qt_text.h"
#include "views/charts/plot_panel.h"
#include "views/plots/serving_plots.h"
#include "views/serving/serving_run_pane.h"

#include <QLineEdit>
#include <QSplitter>

namespace ks {
namespace {

QSplitter* splitterOf(Qt::Orientation orientation, const QList<QWidget*>& parts, const QList<int>& shares) {
    auto* splitter = new QSplitter(orientation);
    splitter->setChildrenCollapsible(false);
    for (auto* part : parts) {
        splitter->addWidget(part);
    }
    splitter->setSizes(shares);
    return splitter;
}

} // namespace

ServingPage::ServingPage(const Workspace& workspace)
    : SheetPage(workspace.selection), library_(workspace.library),
      words_(named(new QLineEdit, "servingFilter", tr("Filter the cohorts"))),
      cohortPanel_(new SheetPanel(selection(), "cohorts", tr("Serving cohorts"))),
      runPanel_(new SheetPanel(selection(), "servingRuns", tr("The cohort's runs"))),
      chart_(new PlotPanel({"servingPlot", "servingLegend", "servingChartNote", "resetServingZoom"})),
      middle_(splitterOf(Qt::Vertical, {runPanel_, chart_}, {4200, 5800})),
      detail_(new ServingRunPane(workspace.runActions)) {
    runPanel_->controls()->setSpacing(2);
    views_ = addChoices(runPanel_->controls(), this,
                        {{"viewCohort", tr("Cohort")}, {"viewAcross", tr("All hardware")}});
    auto* exportButton = makeButton("exportServingChart", tr("Chart…"));
    exportButton->setToolTip(tr("Save the chart as PNG, SVG or PDF"));
    runPanel_->controls()->addWidget(exportButton);
    auto* layout = pageLayout(this);
    addPadded(layout)->addLayout(makeFilters());
    layout->addWidget(splitterOf(Qt::Horizontal, {cohortPanel_, middle_, detail_}, {3900, 3800, 2300}), 1);
    setFocusProxy(cohortPanel_);
    showCohort(nullptr);

    for (auto* panel : {cohortPanel_, runPanel_}) {
        panel->table().setSelectionMode(QAbstractItemView::SingleSelection);
    }
    connect(&cohortPanel_->table(), &SheetView::itemPicked, this,
            [this](std::size_t item) { showCohort(cohorts_.at(item)); });
    connect(&runPanel_->table(), &SheetView::itemPicked, this, &ServingPage::showRun);
    connect(&Theme::instance(), &Theme::changed, this, [this] { showCohort(cohort_); });
    connect(views_, &QButtonGroup::idClicked, this, [this] { showCohort(cohort_); });
    connect(exportButton, &QPushButton::clicked, this, &ServingPage::exportChart);
    connect(&chart_->view(), &PlotView::runPicked, this, [this](const Digest& digest) {
        showRun(
            static_cast<std::size_t>(std::ranges::find(runs_, digest, &ServingRun::digest) - runs_.begin()));
    });
}

QLayout* ServingPage::makeFilters() {
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    const std::array<std::pair<const char*, QString>, allFacets.size()> names{
        {{"servingModel", tr("Any model")},
         {"servingScenario", tr("Any scenario")},
         {"servingAccelerator", tr("Any accelerator")},
         {"servingRound", tr("Any round")}}};
    for (std::size_t i = 0; i < names.size(); ++i) {
        auto* box = facets_.at(i) = makeComboBox(names.at(i).first, names.at(i).second,
                                                 allFacets.at(i) == Facet::Accelerator ? 30 : 14);
        box->addItem(names.at(i).second);
        row->addWidget(box);
        connect(box, &QComboBox::activated, this, &ServingPage::listCohorts);
    }
    words_->setPlaceholderText(tr("Submitter, system or other words"));
    words_->setClearButtonEnabled(true);
    row->addWidget(words_, 1);
    connect(words_, &QLineEdit::textChanged, this, &ServingPage::listCohorts);
    return row;
}

void ServingPage::fill() {
    library_.perform([](Library& library) { return library.catalog().serving(); }, this,
                     [this](const Result<ServingPtr>& loaded) {
                         adopt(loaded ? *loaded
                                      : std::make_shared<const ServingResults>(std::vector<ServingManifest>(),
                                                                               std::vector<Source>()));
                         if (!loaded) {
                             cohortPanel_->table().setEmptyText(sentenceOf(loaded.error().message));
                         }
                     });
}

void ServingPage::adopt(ServingPtr results) {
    const auto earlier = std::exchange(results_, std::move(results));
    for (std::size_t i = 0; i < allFacets.size(); ++i) {
        QComboBox* box = facets_.at(i);
        QStringList values;
        for (const auto& cohort : results_->cohorts()) {
            values << shown(valueOf(cohort, allFacets.at(i)));
        }
        values.removeDuplicates();
        values.sort(Qt::CaseInsensitive);
        values.prepend(box->itemText(0));
        const auto chosen = box->currentText();
        box->clear();
        box->addItems(values);
        box->setCurrentText(chosen);
    }
    listCohorts();
}

void ServingPage::listCohorts() {
    if (!results_) {
        return;
    }
    const auto found = findCohorts(*results_, words_->text().toStdString());
    cohorts_ = found ? *found : std::vector<const Cohort*>();
    for (std::size_t i = 0; i < allFacets.size(); ++i) {
        std::erase_if(cohorts_, [&, box = facets_.at(i)](const Cohort* cohort) {
            return box->currentIndex() > 0 && shown(valueOf(*cohort, allFacets.at(i))) != box->currentText();
        });
    }
    Sheet sheet = cohortsSheet(results_, cohorts_);
    sheet.emptyText = found ? sheet.emptyText : sentenceOf(found.error()).toStdString();
    sheet.note = joined({sheet.note, creditLine(sourcesOf(sheet))}, " ");
    cohortPanel_->setSheet(std::move(sheet), toQt(counted(std::ssize(cohorts_), "cohort")));
    cohortPanel_->table().setFlexibleColumns({2}); // The accelerator.
    const auto kept = std::ranges::find(cohorts_, chosenCohort_, &Cohort::key);
    const auto item = static_cast<std::size_t>(kept != cohorts_.end() ? kept - cohorts_.begin() : 0);
    cohortPanel_->table().showItem(item);
    showCohort(cohorts_.empty() ? nullptr : cohorts_[item]);
}

void ServingPage::showCohort(const Cohort* cohort) {
    cohort_ = cohort;
    runs_.clear();
    middle_->setVisible(cohort != nullptr);
    detail_->setVisible(cohort != nullptr);
    if (cohort == nullptr) {
        runPanel_->setSheet({});
        return;
    }
    chosenCohort_ = cohort->key;
    const bool across = views_->checkedId() == 1;
    if (across) {
        std::ranges::transform(results_->across(*cohort), std::back_inserter(runs_), &Cohort::leader);
    } else {
        runs_ = cohort->runs;
    }
    Sheet sheet = across ? acrossSheet(results_, *cohort) : cohortSheet(results_, *cohort);
    sheet.note = sheet.title + ". " + sheet.note;
    runPanel_->setSheet(std::move(sheet), across ? tr("Not comparable") : tr("Ranking"));
    // The run's pane has its entry and division, and an export has all.
    runPanel_->table().setIdleColumns(across ? QList{3, 5, 6, 7} : QList{4, 5});
    runPanel_->table().setFlexibleColumns(across ? QList{0} : QList{3});
    chart_->setPlot(plot(), PlotView::Zoom::Reset);
    const auto item = std::ranges::min_element(runs_, {}, [&](const ServingRun* run) {
        return std::pair(run->cohort != cohort, run->digest() != chosenRun_);
    });
    if (item != runs_.end()) {
        showRun(static_cast<std::size_t>(item - runs_.begin()));
    } else {
        detail_->hide();
    }
}

void ServingPage::showRun(std::size_t item) {
    const ServingRun& run = *runs_.at(item);
    chosenRun_ = run.digest();
    runPanel_->table().showItem(item);
    chart_->view().setSelected(chosenRun_);
    detail_->present(*results_, run);
}

Plot ServingPage::plot() const {
    return views_->checkedId() == 1 ? acrossPlot(*results_, *cohort_) : cohortPlot(*cohort_);
}

bool ServingPage::exportChart() {
    if (cohort_ != nullptr) {
        chart_->exportPlot(plot());
    }
    return true;
}

} // namespace ks
