#pragma once

#include "models/formats/read_records.h"
#include "models/trials/trial.h"

namespace ks {

struct TrialReading {
    std::vector<Trial> trials;
    std::vector<Problem> problems;
};

/// Only the trials of an input, such as a harness's output.
TrialReading readTrials(const Input& input);

} // namespace ks
