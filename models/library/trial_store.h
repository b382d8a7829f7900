#pragma once

#include "models/library/library.h"

namespace ks {

/// Adds a file's trial, unless the library has it. Where the file has only grown, its trial grows too.
void mergeTrial(SQLite::Database& database, const TracedTrial& traced, const Input& input,
                TrialCounts& counts);

} // namespace ks
