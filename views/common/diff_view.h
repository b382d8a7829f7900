#pragma once

#include "models/trials/trial_diff.h"

#include <QPlainTextEdit>

namespace ks {

/// Removed lines on red and added ones on green, each with its sign, and the part that changed stressed.
class DiffView : public QPlainTextEdit {
    Q_OBJECT
public:
    DiffView();

    /// `command` is named where the diff is too long to show whole.
    void setLines(std::vector<DiffLine> lines,
                  const std::string& command = "kernelscope-cli trial ID ID --diff");

private:
    void fill();

    std::vector<DiffLine> lines_;
};

} // namespace ks
