#pragma once

#include "runner/jobs/job_plan.h"

#include <map>

namespace ks::runner {

/// Reads what the calls of sol-execbench in one job print.
class SolReader {
public:
    /// The cases must outlive it.
    explicit SolReader(std::span<const PlannedCase> asked) : asked_(asked) {}

    /// The result in a line of its output, the first time that its case comes.
    std::optional<CaseResult> read(std::string_view line);

    const std::optional<std::string>& hardware() const { return hardware_; }
    const std::map<std::string, std::string>& libraries() const { return libraries_; }

    /// From the last call's exit status, and the standard error of all.
    Verdict verdict(int status, const std::vector<std::string>& errors) const;

private:
    std::span<const PlannedCase> asked_;
    std::vector<CaseResult> results_;
    std::optional<std::string> hardware_;
    std::map<std::string, std::string> libraries_;
    std::optional<Problem> unreadable_;
};

} // namespace ks::runner
