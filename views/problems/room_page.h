#pragma once

#include "views/pages/sheet_page.h"

namespace ks {

/// The problems that the search selects, with how far each one's #1 is from the hardware.
class RoomPage : public SheetPage {
    Q_OBJECT
public:
    explicit RoomPage(const Workspace& workspace);

private:
    bool concerns(Selection::Change change) const override { return change.filter || change.notebook; }
    void fill() override;

    LibrarySession& library_;
    SheetPanel* panel_;
    QPushButton* refresh_;
};

} // namespace ks
