#pragma once

#include "models/trials/trial.h"

namespace ks {

/// Its source without the files that may hold NVIDIA's reference or tolerances, which are licensed for one's
/// own use only.
std::vector<SourceFile> shareableSources(const Trial& trial);

} // namespace ks
