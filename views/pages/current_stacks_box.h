#pragma once

#include "models/session/selection.h"

#include <QCheckBox>

namespace ks {

/// Switches Selection::currentOnly(), and says how many of the search's groups that leaves out.
class CurrentStacksBox : public QCheckBox {
    Q_OBJECT
public:
    CurrentStacksBox(Selection& selection, const char* objectName);

private:
    void showState();

    const Selection& selection_;
};

} // namespace ks
