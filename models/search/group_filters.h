#pragma once

#include "models/search/filter.h"

#include <set>

// Filters on what all the runs of a group share: the operation, the workload and the setup.
namespace ks {

using Values = std::vector<std::string>;

Values modelsOf(const Group& group);
/// By their usual names.
Values dtypesOf(const Group& group);
Values layoutsOf(const Group& group);
Values architecturesOf(const Group& group);
Values cudaVersionsOf(const Group& group);
std::set<std::string> axisNames(const Snapshot& snapshot);

MadeFilter byFamily(const Ask& ask);
/// By words of what was timed, such as `backward`.
MadeFilter byVariant(const Ask& ask);
MadeFilter byLevel(const Ask& ask);
MadeFilter byModel(const Ask& ask);
MadeFilter byDtype(const Ask& ask);
MadeFilter byShape(const Ask& ask);
MadeFilter byLayout(const Ask& ask);
MadeFilter byAxis(const std::string& axis, const Ask& ask);
MadeFilter byGpu(const Ask& ask);
MadeFilter byArchitecture(const Ask& ask);
MadeFilter byCuda(const Ask& ask);
MadeFilter byStack(const Ask& ask);
MadeFilter byGroupKey(const Ask& ask);
MadeFilter byMargin(const Ask& ask);

} // namespace ks
