#pragma once

#include "models/items/library_session.h"
#include "models/sheets/standings_view.h"
#include "views/pages/page.h"

#include <QComboBox>

namespace ks {

/// Authors by groups led, above one author's own table.
class StandingsPage : public Page {
    Q_OBJECT
public:
    StandingsPage(Selection& selection, LibrarySession& library);

private:
    bool concerns(Selection::Change change) const override {
        return change.filter || change.rankBy || change.notebook || change.currentOnly;
    }
    void fill() override;
    /// Without `withAuthors`, the upper table stays as it is.
    void recompute(bool withAuthors);
    void display(StandingsView view, bool withAuthors);
    void claim(bool isMe);

    LibrarySession& library_;
    SheetPanel* authors_;
    SheetPanel* own_;
    QPushButton* me_;
    QButtonGroup* views_ = nullptr;
    QComboBox* rivalBox_;
    StandingsChoice choice_;
    StandingsView view_;
    SnapshotPtr snapshot_; ///< What view_ points into.
    bool authorsDue_ = false;
};

} // namespace ks
