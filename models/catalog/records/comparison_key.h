#pragma once

#include "models/catalog/records/records.h"

namespace ks {

/// `latency:mean:ns`, or `none`.
std::string metricOf(const RunRecord& run);

/// The published key of the group that `run` belongs to.
Digest comparisonKey(const RunRecord& run, const Workload& workload);
/// Whether they have the same key.
bool inSameGroup(const RunRecord& a, const RunRecord& b);

/// The bytes that it is the hash of.
std::string comparisonKeyBytes(const RunRecord& run, const Workload& workload);

/// Tells groups apart just as the comparison key does, but needs no workload manifest.
Digest provisionalKey(const RunRecord& run);

} // namespace ks
