#pragma once

#include "models/trials/trial_diff.h"

#include <QPlainTextEdit>

namespace ks {

/// Removed lines on red and added ones on green, each with its sign, and the part that changed stressed.
class DiffView : public QPlainTextEdit {
    Q_OBJECT
public:
    DiffView();

    void setLines(std::vector<DiffLine> lines);

private:
    void fill();

    std::vector<DiffLine> lines_;
};

} // namespace ks
