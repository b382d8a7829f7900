#pragma once

#include "runner/jobs/job_plan.h"

#include <map>

namespace ks::runner {

/// What one call of sol-execbench left.
struct SolReply {
    int status = 0;
    std::vector<std::string> output;
    std::vector<std::string> errors;
};

struct SolReading {
    std::vector<CaseResult> results;
    std::optional<std::string> hardware;
    std::map<std::string, std::string> libraries;
    Verdict verdict;
};

SolReading readSolReply(const SolReply& reply, std::span<const PlannedCase> asked);

} // namespace ks::runner
