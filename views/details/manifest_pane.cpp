#include "views/details/manifest_pane.h"

#include "models/session/qt_text.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QHeaderView>

namespace ks {

ManifestPane::ManifestPane(Selection& selection, LibrarySession& library, RunActions& actions)
    : SelectionPane(selection, tr("Select a run to see its manifests and their digests.")), library_(library),
      model_(new DigestModel(this)), digests_(named(new TableView(model_), "digests", tr("Digests"))),
      summary_(makeLabel("digestSummary")), viewer_(new JsonViewer) {
    summary_->setFont(Theme::font(1, QFont::Medium));
    summary_->setToolTip(toolTipOf(
        tr("A digest shows that a record is unchanged. It doesn't show that the measurement is true.")));
    digests_->setFlexibleColumns({DigestModel::Subject});
    digests_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    digests_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusProxy(digests_);

    copyBundle_ = makeToolButton("copyBundle", tr("Copy run bundle"));
    copyBundle_->setToolTip(
        tr("The run with its protocol and environment, which another library can import"));
    auto* top = new QHBoxLayout;
    top->setContentsMargins(12, 6, 8, 0);
    top->addWidget(summary_, 1);
    top->addWidget(copyBundle_);
    content()->addLayout(top);
    auto* indented = addPadded(content());
    indented->setContentsMargins(6, 0, 6, 0);
    indented->addWidget(digests_);
    content()->addWidget(viewer_, 1);

    connect(digests_, &TableView::rowPicked, this, &ManifestPane::showManifest);
    connect(viewer_, &JsonViewer::copyWanted, &actions,
            [&actions](const QString& text) { actions.copy(text, tr("from the manifest")); });
    connect(copyBundle_, &QToolButton::clicked, this, [&] {
        actions.copy(toQt(library.manifestsOf(*selection.run()).bundleJson()), tr("the run bundle"));
    });
}

void ManifestPane::showRun(const Run& run) {
    auto checks = checkDigests(run, library_.manifestsOf(run));
    const bool unchecked = run.listedOnly && !anyMismatch(checks);
    summary_->setText(unchecked ? tr("A row of the official ranking has no manifest")
                                : (run.fictional() ? tr("Fictional run") + " · " : "") +
                                      toQt(digestSummary(checks)));
    setTone(summary_, unchecked ? Tone::Muted : anyMismatch(checks) ? Tone::Bad : Tone::Good);
    copyBundle_->setEnabled(!run.listedOnly);
    model_->setChecks(std::move(checks));
    digests_->setFixedHeight(digests_->horizontalHeader()->sizeHint().height() +
                             digests_->verticalHeader()->length());
    digests_->showRow(row_);
    showManifest(row_);
}

void ManifestPane::showManifest(int row) {
    row_ = row;
    const DigestCheck& check = model_->checkAt(row);
    viewer_->setDocument(check.json, check.hashedBytes,
                         tr("The library lacks the manifest for this. A run page holds only the run, its "
                            "protocol and its environment, and an official ranking holds no manifests."));
}

} // namespace ks
