#pragma once

#include "views/pages/sheet_page.h"

namespace ks {

/// The records of the selected groups, with what makes each look beatable.
class OpeningsPage : public SheetPage {
    Q_OBJECT
public:
    explicit OpeningsPage(const Workspace& workspace);

private:
    bool concerns(Selection::Change change) const override {
        return change.filter || change.rankBy || change.currentOnly;
    }
    void fill() override;

    SheetPanel* panel_;
};

} // namespace ks
