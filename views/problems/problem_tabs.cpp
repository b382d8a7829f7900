#include "views/problems/problem_tabs.h"

#include "models/reports/problem_text.h"
#include "models/session/qt_text.h"
#include "models/session/selection.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSplitter>
#include <QStackedWidget>
#include <QToolButton>

#include <algorithm>

namespace ks {
namespace {

bool haveSameCases(const ProblemFacts& a, const ProblemFacts& b) {
    const auto figuresOf = [](const ProblemCase& item) {
        return std::tie(item.axes, item.best, item.distance.boundNs);
    };
    return a.gpu == b.gpu && std::ranges::equal(a.cases, b.cases, {}, figuresOf, figuresOf);
}

} // namespace

ProblemTabs::ProblemTabs(Selection& selection)
    : tabs_(named(new QTabBar, "problemParts", tr("Parts of the problem"))),
      note_(makeLabel("problemNote", Tone::Muted)),
      exportChart_(makeToolButton("exportRoofline", tr("Export chart…"))), left_(new QStackedWidget),
      right_(new QStackedWidget),
      chart_(new PlotPanel({"problemPlot", "problemLegend", "problemChartNote", "resetProblemZoom"})),
      reference_(named(new CodeView, "reference", tr("The PyTorch reference"))),
      referenceNote_(makeLabel("referenceNote", Tone::Muted)) {
    for (const auto& [name, title] : {std::pair{"problemCases", tr("Cases")},
                                      {"problemTensors", tr("Tensors and reference")},
                                      {"problemGroups", tr("Groups")},
                                      {"problemTrials", tr("Your trials")}}) {
        auto* view = named(new SheetView(selection), name, title);
        tables_.at(static_cast<std::size_t>(tabs_->addTab(title))) = view;
        left_->addWidget(view);
    }
    tables_[GroupsTab]->setSpareColumn("Source");
    tables_[TrialsTab]->setSpareColumn("Date");
    tabs_->setDrawBase(false);
    tabs_->setUsesScrollButtons(false);
    setRole(tabs_, "compact");
    note_->setFont(Theme::font(0.9));
    note_->setContentsMargins(6, 4, 0, 2);
    auto* exportTable = makeToolButton("exportProblemTable", tr("Export table…"));

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(3, 0, 8, 2);
    bar->setSpacing(4);
    bar->addWidget(tabs_);
    bar->addStretch();
    bar->addWidget(exportTable);
    bar->addWidget(exportChart_);
    auto* tableSide = new QWidget;
    auto* column = pageLayout(tableSide);
    column->setContentsMargins(6, 0, 4, 4);
    column->addWidget(left_, 1);
    column->addWidget(note_);
    right_->addWidget(chart_);
    right_->addWidget(makeReferenceSide());
    auto* halves = new QSplitter;
    halves->setChildrenCollapsible(false);
    halves->addWidget(tableSide);
    halves->addWidget(right_);
    halves->setSizes({5400, 4600});
    auto* layout = pageLayout(this);
    layout->addLayout(bar);
    layout->addWidget(halves, 1);

    connect(tabs_, &QTabBar::currentChanged, this, &ProblemTabs::turn);
    connect(exportTable, &QToolButton::clicked, this, [this] { table().exportRows(); });
    connect(exportChart_, &QToolButton::clicked, this, &ProblemTabs::exportChart);
    connect(tables_[GroupsTab], &TableView::activated, this, &ProblemTabs::groupWanted);
    connect(tables_[CasesTab], &TableView::activated, this, [this] {
        if (table().sheet().runOf(table().currentItem().value()) != nullptr) {
            emit groupWanted();
        }
    });
    connect(tables_[TrialsTab], &TableView::activated, this,
            [this] { emit trialWanted(contents_.trialIds.at(table().currentItem().value())); });
    connect(&chart_->view(), &PlotView::runPicked, &selection, &Selection::select);
    connect(&chart_->view(), &PlotView::itemPicked, this, &ProblemTabs::trialWanted);
    const auto markRun = [this, &selection] {
        chart_->view().setSelected(selection.run() != nullptr ? selection.run()->digest() : PointKey());
    };
    connect(&selection, &Selection::changed, this, markRun);
    markRun();
    turn();
}

QWidget* ProblemTabs::makeReferenceSide() {
    auto* side = new QWidget;
    auto* column = pageLayout(side);
    column->setContentsMargins(6, 2, 10, 6);
    column->setSpacing(4);
    column->addWidget(reference_, 1);
    column->addWidget(referenceNote_);
    return side;
}

void ProblemTabs::turn() {
    const bool defines = tabs_->currentIndex() == DefinitionTab;
    left_->setCurrentIndex(tabs_->currentIndex());
    right_->setCurrentIndex(defines ? 1 : 0);
    exportChart_->setVisible(!defines);
    setOptionalText(note_, table().sheet().items.empty() ? QString() : shown(table().sheet().note));
    setFocusProxy(&table());
}

void ProblemTabs::present(ProblemContents contents, bool all) {
    const auto before = std::exchange(contents_, std::move(contents)).facts;
    const ProblemFactsPtr& facts = contents_.facts;
    all = all || !before;
    const bool otherCases = all || !haveSameCases(*before, *facts);
    if (otherCases) {
        tables_[CasesTab]->setSheet(problemCasesSheet(facts));
    }
    if (all) {
        tables_[DefinitionTab]->setSheet(tensorsSheet(*facts));
        tables_[GroupsTab]->setSheet(problemGroupsSheet(facts));
        tables_[TrialsTab]->setSheet(contents_.trials);
        const auto& reference = contents_.reference;
        reference_->setCode(reference.value_or(""), CodeView::Language::Python);
        reference_->setVisible(reference.has_value());
        referenceNote_->setFont(Theme::font(reference ? 0.9 : 1));
        referenceNote_->setAlignment(reference ? Qt::AlignLeft : Qt::AlignCenter);
        referenceNote_->setText(toQt(reference ? referenceTerms : noReferenceText(*facts)));
    }
    for (const Tab tab : {CasesTab, GroupsTab, TrialsTab}) {
        const SheetView& view = *tables_.at(tab);
        tabs_->setTabText(tab, QString("%1 (%2)").arg(view.accessibleName()).arg(view.sheet().items.size()));
    }
    exportChart_->setEnabled(!contents_.roofline.points.empty());
    chart_->setPlot(contents_.roofline, otherCases ? PlotView::Zoom::Reset : PlotView::Zoom::Keep);
    turn();
}

void ProblemTabs::release() {
    contents_ = {};
    for (auto* view : tables_) {
        view->setSheet({});
    }
}

} // namespace ks
