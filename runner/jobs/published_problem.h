#pragma once

#include "models/base/problem.h"
#include "models/catalog/snapshot.h"
#include "runner/protocol/job_problem.h"

#include <functional>

// From a library's operation to a job's problem.
namespace ks::runner {

/// The stored text of a manifest; empty if there is none.
using ManifestLookup = std::function<std::string(const Digest&)>;

/// The name that groups, traces and problem folders know it by.
std::string rawNameOf(const Snapshot& snapshot, const Operation& operation);
/// By its raw name or the start of its digest; or a message that offers the nearest names.
Result<const Operation*, std::string> findOperation(const Snapshot& snapshot, std::string_view name);

/// With the cases of `suite` if that is one, else of the operation's largest suite, else all that are
/// published.
Result<JobProblem> publishedProblem(const Snapshot& snapshot, const Operation& operation,
                                    const Workload* suite, const ManifestLookup& manifestOf);

} // namespace ks::runner
