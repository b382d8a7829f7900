#include "views/notes/notes_page.h"

#include "models/reports/sheets/library_sheets.h"
#include "models/session/qt_text.h"
#include "views/dialogs/note_dialog.h"

namespace ks {

NotesPage::NotesPage(const Workspace& workspace)
    : SheetPage(workspace.selection), panel_(makePanel("notes", tr("Notes"))),
      edit_(makeButton("editNote", tr("Edit…"))), delete_(makeButton("deleteNote", tr("Delete…"))),
      share_(makeButton("shareNotes", tr("Save for a colleague…"))) {
    share_->setToolTip(tr("A file of these notes, which another library imports without duplicates"));
    for (auto* button : {edit_, delete_, share_}) {
        panel_->controls()->addWidget(button);
    }
    panel_->table().setSelectionMode(QAbstractItemView::SingleSelection);
    panel_->table().wrapRows();
    pageLayout(this)->addWidget(panel_);
    setFocusProxy(panel_);

    const auto onCurrent = [this, &library = workspace.library](auto act) {
        return [this, &library, act] {
            if (const auto item = panel_->table().currentItem()) {
                act(this, library, notes_.at(*item));
            }
        };
    };
    connect(edit_, &QPushButton::clicked, this, onCurrent(editNote));
    connect(delete_, &QPushButton::clicked, this, onCurrent(deleteNote));
    connect(share_, &QPushButton::clicked, this, [this] { exportNotes(this, notes_); });
    connect(panel_->table().selectionModel(), &QItemSelectionModel::currentChanged, this,
            &NotesPage::enableButtons);
}

void NotesPage::fill() {
    using Listed = std::pair<std::vector<Note>, Sheet>;
    const auto work = [](const Found& found) {
        auto notes = selectedNotes(*found.matches, found.scope());
        std::ranges::reverse(notes);
        auto sheet = notesSheet(*found.snapshot, notes);
        sheet.emptyText = found.notebook->notes.empty()
                              ? "There are no notes yet. Select a run and press Ctrl+N to add one, or open a "
                                "colleague's file of notes."
                              : "The search selects no run that has a note.";
        return Listed(std::move(notes), std::move(sheet));
    };
    derive(work, [this](Listed listed) {
        notes_ = std::move(listed.first);
        panel_->setSheet(std::move(listed.second));
        enableButtons();
    });
}

void NotesPage::enableButtons() {
    edit_->setEnabled(panel_->table().currentItem().has_value());
    delete_->setEnabled(edit_->isEnabled());
    share_->setEnabled(!notes_.empty());
}

} // namespace ks
