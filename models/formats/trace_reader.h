#pragma once

#include "models/base/field.h"
#include "models/trials/trial.h"

// The traces that sol-execbench and FlashInfer-Bench write.
namespace ks {

/// One evaluation of one case.
struct Trace {
    std::string definition;
    std::string solution;
    std::optional<std::string> gpu;
    bool gpuIsUnderDevice = false; ///< As older FlashInfer traces have it.
    std::vector<TrialDetail> libraries;
    std::optional<Instant> observedAt;
    TrialCase result;
};

/// Empty if it has an error.
std::optional<Trace> decodeTrace(const Field& field);

} // namespace ks
