#pragma once

#include "models/catalog/snapshot.h"
#include "models/library/library.h"

namespace ks {

/// The runs, with every manifest and column that they stand on, as lines that another library imports to the
/// same digests and keys.
Result<std::string> bundleOf(const Library& library, const Snapshot& snapshot,
                             std::span<const Run* const> runs);

} // namespace ks
