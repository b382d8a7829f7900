#pragma once

#include "models/items/library_session.h"
#include "views/pages/page.h"

namespace ks {

/// The notes on the selected runs, and those whose runs the library lacks.
class NotesPage : public Page {
    Q_OBJECT
public:
    NotesPage(Selection& selection, LibrarySession& library);

private:
    bool concerns(Selection::Change change) const override { return change.filter || change.notebook; }
    void fill() override;
    void enableButtons();

    SheetPanel* panel_;
    QPushButton* edit_;
    QPushButton* delete_;
    QPushButton* share_;
    std::vector<Note> notes_;
};

} // namespace ks
