#pragma once

#include "models/trials/trial_id.h"

#include <optional>

namespace ks {

struct ComparisonRequest {
    TrialId first = 0;
    TrialId second = 0;
    std::optional<std::size_t> caseInSecond; ///< The one to select.
};

} // namespace ks
