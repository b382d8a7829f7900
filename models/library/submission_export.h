#pragma once

#include "models/library/library.h"
#include "models/trials/assessment.h"

namespace ks {

/// What a submission needs, and no trace says.
struct Submitter {
    std::string project;
    std::optional<std::string> repository;
    std::optional<std::string> commit;
    std::optional<std::string> language;
    std::optional<std::string> license;
    bool withSource = false;
};

/// A trial as a KernelIndex submission bundle: a run for each case, and one for the suite if it is complete.
/// Its times are as measured, never calibrated, and it claims no score and no source's protocol.
Result<std::string> submissionOf(const Library& library, const Assessment& assessment,
                                 const Submitter& submitter);

} // namespace ks
