#pragma once

#include "models/session/library_session.h"
#include "views/pages/sheet_page.h"

namespace ks {

/// The notes on the selected runs, and those whose runs the library lacks.
class NotesPage : public SheetPage {
    Q_OBJECT
public:
    explicit NotesPage(const Workspace& workspace);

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
