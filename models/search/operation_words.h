#pragma once

#include "models/search/keys.h"

// Finding an operation by any of its names, or by the plain words for what it does.
namespace ks {

/// By part of its name, its slug or an alias, with any separators: `rms-norm` finds `rmsnorm_h4096`.
MadeFilter byOperation(const Ask& ask);
/// The same, and by its family and by other words for the same thing: `matmul` finds a GEMM.
MadeFilter byOperationWord(const Ask& ask);

} // namespace ks
