#pragma once

#include "models/analysis/standings.h"
#include "models/items/library_session.h"
#include "views/pages/page.h"

#include <QComboBox>

namespace ks {

/// Authors by groups led, above one author's own table.
class StandingsPage : public Page {
    Q_OBJECT
public:
    StandingsPage(Selection& selection, LibrarySession& library);

private:
    enum View { BestRuns, NotEntered, HeadToHead };

    bool concerns(Selection::Change change) const override {
        return change.filter || change.rankBy || change.notebook;
    }
    void fill() override;
    /// All of "me", if the picked author is one of them.
    Entrant entrant() const;
    void fillRivals();
    void fillEntrant();
    void claim(bool isMe);

    LibrarySession& library_;
    SheetPanel* authors_;
    SheetPanel* own_;
    QPushButton* me_;
    QButtonGroup* views_ = nullptr;
    QComboBox* rivalBox_;
    // Pointers are renewed by fill(); the keys carry a choice from one snapshot to the next.
    std::vector<Standing> standings_;
    std::vector<const Author*> rivals_;
    const Author* author_ = nullptr;
    std::string authorKey_;
    std::string rivalKey_;
};

} // namespace ks
