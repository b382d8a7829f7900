#pragma once

#include "views/pages/page.h"

namespace ks {

/// The records of the selected groups, with what makes each look beatable.
class OpeningsPage : public Page {
    Q_OBJECT
public:
    explicit OpeningsPage(Selection& selection);

private:
    bool concerns(Selection::Change change) const override {
        return change.filter || change.rankBy || change.currentOnly;
    }
    void fill() override;

    SheetPanel* panel_;
};

} // namespace ks
