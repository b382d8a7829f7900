#include "views/frame/status_bar.h"

#include "models/session/qt_text.h"
#include "views/common/widgets.h"

#include <QProgressBar>

namespace ks {

StatusBar::StatusBar(LibrarySession& library, CatalogUpdater& updater, BoardUpdater& boards)
    : library_(library), summary_(makeLabel("librarySummary", Tone::Muted)),
      message_(makeLabel("statusMessage")) {
    auto* progress = named(new QProgressBar, "importProgress", tr("Progress"));
    progress->setTextVisible(false);
    progress->setFixedWidth(160);
    auto* cancel = makeToolButton("cancelImport", tr("Cancel"));
    cancel->setToolTip(tr("Stop. The files and problems that are finished stay"));
    for (auto* label : {summary_, message_}) {
        label->setWordWrap(false);
    }
    summary_->setContentsMargins(10, 0, 10, 0);

    message_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    message_->setContentsMargins(0, 0, 8, 0);
    setSizeGripEnabled(false);
    setFixedHeight(fontMetrics().height() + 10);
    cancel->setFixedHeight(fontMetrics().height() + 4);
    addPermanentWidget(summary_);
    addPermanentWidget(message_, 1);
    addPermanentWidget(progress);
    addPermanentWidget(cancel);

    const auto showWork = [this, &updater, &boards, progress, cancel] {
        const bool working = library_.importing() || updater.downloading() || boards.downloading();
        progress->setVisible(working);
        cancel->setVisible(working);
        if (working) {
            expiry_.stop();
            progress->setValue(0);
            message_->setText(library_.importing()    ? tr("Importing…")
                              : updater.downloading() ? tr("Downloading the catalog…")
                                                      : tr("Asking the leaderboard…"));
        }
    };
    expiry_.setSingleShot(true);
    connect(&expiry_, &QTimer::timeout, message_, &QLabel::clear);
    connect(cancel, &QToolButton::clicked, &library, &LibrarySession::cancel);
    connect(&library, &LibrarySession::contentsChanged, this, &StatusBar::showLibrary);
    for (Updater* download : std::array<Updater*, 2>{&updater, &boards}) {
        connect(cancel, &QToolButton::clicked, download, &Updater::cancel);
        connect(download, &Updater::started, this, showWork);
        connect(download, &Updater::progressed, progress, &QProgressBar::setValue);
        connect(download, &Updater::finished, this, [this, showWork](const QString& message) {
            announce(message);
            showWork();
        });
    }
    connect(&library, &LibrarySession::importStarted, this, showWork);
    connect(&library, &LibrarySession::importProgressed, progress, &QProgressBar::setValue);
    connect(&library, &LibrarySession::importFinished, this, [this, showWork](const ImportReport& report) {
        announce(toQt(report.summary()));
        showWork();
    });
    showWork();
    showLibrary();
}

void StatusBar::announce(const QString& message) {
    message_->setText(message);
    expiry_.start(std::chrono::seconds(12));
}

void StatusBar::showLibrary() {
    using enum LibrarySession::State;
    summary_->setToolTip(toolTipOf(shown(library_.path().string())));
    const Snapshot& snapshot = *library_.snapshot();
    const auto ranked =
        std::ranges::count_if(snapshot.groups(), [](const Group& group) { return group.ranked > 0; });
    const auto& date = snapshot.catalogDate();
    const auto contents =
        joined({library_.state() == Sample ? "Sample" : "", counted(std::ssize(snapshot.runs()), "run"),
                counted(ranked, "ranked group"), date ? "catalog of " + date->date() : ""});
    summary_->setText(library_.state() == Opening       ? tr("Opening the library…")
                      : library_.state() == Unavailable ? tr("No library")
                                                        : toQt(contents));
}

} // namespace ks
