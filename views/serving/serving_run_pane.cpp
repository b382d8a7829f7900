#include "views/serving/serving_run_pane.h"

#include "models/reports/serving_report.h"
#include "models/session/qt_text.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/details/json_viewer.h"
#include "views/details/report_view.h"
#include "views/dialogs/run_actions.h"

#include <QTabWidget>

namespace ks {

ServingRunPane::ServingRunPane(RunActions& actions)
    : title_(makeLabel("servingTitle")), standing_(makeLabel("servingStanding")),
      digests_(makeLabel("servingDigests")),
      report_(named(new ReportView, "servingReport", tr("The serving run's detail"))),
      subjects_(makeComboBox("servingSubject", tr("Which manifest"), 12)), viewer_(new JsonViewer) {
    title_->setFont(Theme::font(1.15, QFont::Medium));
    auto* cite = makeToolButton("citeServing", tr("Copy citation"));
    auto* bibtex = makeToolButton("citeServingAsBibtex", tr("Copy BibTeX"));
    auto* layout = pageLayout(this);
    auto* heading = addPadded(layout);
    for (auto* label : {title_, standing_, digests_}) {
        heading->addWidget(label);
    }
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(cite);
    buttons->addWidget(bibtex);
    buttons->addStretch();
    heading->addLayout(buttons);

    auto* manifests = new QWidget;
    auto* column = pageLayout(manifests);
    addPadded(column)->addWidget(subjects_);
    column->addWidget(viewer_, 1);
    auto* tabs = named(new QTabWidget, "servingRunTabs", tr("The serving run"));
    tabs->tabBar()->setAccessibleName(tabs->accessibleName());
    tabs->addTab(report_, tr("Run"));
    tabs->addTab(manifests, tr("Manifest"));
    layout->addWidget(tabs, 1);

    const auto copy = [&actions](const QString& text) { actions.copy(text, tr("from the serving run")); };
    connect(report_, &ReportView::copyWanted, this, copy);
    connect(viewer_, &JsonViewer::copyWanted, this, copy);
    connect(cite, &QToolButton::clicked, this,
            [this, &actions] { actions.copy(citation_, tr("the citation")); });
    connect(bibtex, &QToolButton::clicked, this,
            [this, &actions] { actions.copy(bibtex_, tr("the BibTeX entry")); });
    connect(subjects_, &QComboBox::activated, this, &ServingRunPane::showManifest);
}

void ServingRunPane::present(const ServingResults& results, const ServingRun& run) {
    checks_ = results.checkDigests(run);
    citation_ = toQt(citation(run, currentTime()));
    bibtex_ = toQt(bibtexCitation(run, currentTime()));
    title_->setText(shown(runLabel(run)));
    standing_->setText(shown(joined({throughputText(run), standingLine(run)})));
    digests_->setText(toQt(digestSummary(checks_)));
    setTone(digests_, anyMismatch(checks_) ? Tone::Bad : Tone::Good);
    report_->setSections(reportOn(run));
    const int chosen = std::max(0, subjects_->currentIndex());
    subjects_->clear();
    for (const auto& check : checks_) {
        subjects_->addItem(toQt(joined({check.subject, check.computed ? check.computed->brief() : ""})));
    }
    subjects_->setCurrentIndex(chosen);
    showManifest();
}

void ServingRunPane::showManifest() {
    const DigestCheck& check = checks_.at(static_cast<std::size_t>(subjects_->currentIndex()));
    viewer_->setDocument(check.json, check.hashedBytes, tr("The library lacks the manifest for this."));
}

} // namespace ks
