#include "views/changes/changes_page.h"

#include "models/library/catalog_store.h"
#include "models/reports/sheets/library_sheets.h"
#include "models/session/qt_text.h"

namespace ks {

ChangesPage::ChangesPage(const Workspace& workspace)
    : SheetPage(workspace.selection), library_(workspace.library),
      panel_(makePanel("changes", tr("Changes"))),
      since_(makeComboBox("changesSince", tr("From which import on"), 44)) {
    panel_->controls()->addWidget(since_);
    pageLayout(this)->addWidget(panel_);
    setFocusProxy(panel_);
    connect(since_, &QComboBox::activated, this,
            [this](int batch) { load(static_cast<std::size_t>(batch)); });
}

void ChangesPage::fill() {
    if (askedFor_.lock() != selection().snapshot()) {
        load(0);
    }
    if (!past_) {
        return;
    }
    if (past_->batches.empty() || library_.state() != LibrarySession::State::Ready) {
        showMessage(tr(
            "No runs have been imported yet. After each import, this page lists the new runs, the new #1s, "
            "the records that you lost and the retractions."));
        return;
    }
    const auto work = [past = *past_](const Found& found) {
        auto sheet = changesSheet(selectedChanges(*past.before, *found.matches, found.scope(), found.rankBy),
                                  past.batches.at(past.chosen), found.rankBy);
        if (past.before->runs().empty()) {
            sheet.note += " The library was empty before, so every run is new.";
        } else if (!found.notebook->setting(Setting::Me)) {
            sheet.note += " To see the records that you lose, mark yourself in Standings.";
        }
        return sheet;
    };
    derive(work, [this](Sheet sheet) {
        since_->show();
        panel_->setSheet(std::move(sheet), tr("What changed"));
    });
}

void ChangesPage::load(std::size_t batch) {
    askedFor_ = selection().snapshot();
    past_.reset();
    showMessage(tr("Looking back…"));
    const auto look = [batch](const Library& library) -> Result<Past> {
        const auto imports = library.catalog().imports();
        if (!imports) {
            return imports.error();
        }
        Past past{batchStarts(*imports)};
        std::ranges::reverse(past.batches);
        past.chosen = batch < past.batches.size() ? batch : 0;
        const auto before =
            library.catalog().snapshotBefore(past.batches.empty() ? 0 : past.batches[past.chosen].id);
        if (!before) {
            return before.error();
        }
        past.before = {releasedOnWorker(*before), before->get()};
        return past;
    };
    library_.perform(look, this, [this, asked = askedFor_](const Result<Past>& past) {
        if (asked.lock() != selection().snapshot()) {
            return;
        }
        if (!past) {
            showMessage(sentenceOf(past.error().message));
            return;
        }
        past_ = *past;
        since_->clear();
        for (const auto& entry : past->batches) {
            const auto name = entry.file.substr(entry.file.rfind('/') + 1);
            // The address of a leaderboard's problem ends in its number.
            const bool refreshed = entry.file.ends_with("/kernels/" + name);
            since_->addItem(tr("From %1 on: %2")
                                .arg(toQt(entry.importedAt.date()),
                                     refreshed ? tr("refresh of problem %1").arg(shown(name)) : shown(name)));
        }
        since_->setCurrentIndex(static_cast<int>(past->chosen));
        refresh();
    });
}

void ChangesPage::showMessage(const QString& message) {
    since_->setVisible(!past_ && since_->count() > 0);
    panel_->setSheet({.emptyText = message.toStdString()}, tr("What changed"));
}

} // namespace ks
