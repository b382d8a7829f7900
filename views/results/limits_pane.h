#pragma once

#include "views/results/trial_pane.h"

namespace ks {

struct Assessment;
struct TrialProgress;

/// A trial against the hardware: which case to work on, each one's distance, and the roofline.
class LimitsPane : public TrialPane {
    Q_OBJECT
public:
    LimitsPane(Selection& selection, LibrarySession& library);

    /// The assessment has its distances, and is among those versions.
    void present(std::shared_ptr<const Assessment> assessment, const TrialProgress& versions);
    void release() override;

private:
    void showCase(std::optional<std::size_t> item);

    std::shared_ptr<const Assessment> assessment_;
    QLabel* explanation_;
    QToolButton* peaks_;
    QToolButton* formulas_;
};

} // namespace ks
