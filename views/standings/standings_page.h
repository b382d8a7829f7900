#pragma once

#include "models/reports/sheets/standings_view.h"
#include "models/session/library_session.h"
#include "views/pages/sheet_page.h"

#include <QComboBox>

namespace ks {

/// Authors by groups led, above one author's own table.
class StandingsPage : public SheetPage {
    Q_OBJECT
public:
    explicit StandingsPage(const Workspace& workspace);

private:
    bool concerns(Selection::Change change) const override {
        return change.filter || change.rankBy || change.notebook || change.currentOnly;
    }
    void fill() override;
    void forget() override;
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
