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

/// From a status in the harnesses' words. One that is unknown goes before the case's log.
void setStatus(TrialCase& result, std::string_view stated);
/// A list or an object, such as a shape, is kept as its text.
ParameterValue parameterValue(const JsonValue& value);

/// Empty if it has an error.
std::optional<Trace> decodeTrace(const Field& field);

} // namespace ks
