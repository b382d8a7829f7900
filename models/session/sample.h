#pragma once

#include "models/library/library.h"

namespace ks {

/// Two published runs and some fictional groups, in a library that lives in memory.
Result<Library> openSample();

} // namespace ks
