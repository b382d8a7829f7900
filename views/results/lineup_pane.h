#pragma once

#include "views/results/trial_pane.h"

#include <QComboBox>

namespace ks {

struct Lineup;

/// Several trials side by side, by case or along a parameter.
class LineupPane : public TrialPane {
    Q_OBJECT
public:
    LineupPane(Selection& selection, LibrarySession& library);

    /// The last sets the standard.
    void present(const std::vector<TrialId>& ids);
    void release() override;

private:
    void fill();

    std::shared_ptr<const Lineup> lineup_;
    std::vector<std::string> parameters_;
    std::optional<std::string> chosen_;
    LatestJob liningUp_;
    QComboBox* along_;
    QComboBox* baseline_;
};

} // namespace ks
