#pragma once

#include "models/catalog/snapshot.h"

namespace ks {

/// The names of the problems that have no run, and that a query selects by their words, family or level. Any
/// other term asks for runs, and so selects none of them.
std::vector<std::string> unenteredProblems(std::string_view query, const Snapshot& snapshot);

} // namespace ks
