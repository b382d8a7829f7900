#pragma once

#include "models/catalog/records/records.h"

namespace ks {

/// A suite with its operation.
struct DefinedSuite {
    const Workload* suite = nullptr;
    const Operation* operation = nullptr;
};

/// Tags and the order of cases are part of a suite's digest, so one problem can have several. If the two have
/// the same arguments and cases, this gives for each case of `b` its place in `a`.
std::optional<std::vector<std::size_t>> sameCases(const DefinedSuite& a, const DefinedSuite& b);

} // namespace ks
