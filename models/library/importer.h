#pragma once

#include "models/library/library.h"

namespace ks {

/// Imports one file in one transaction, and adds the outcome to `report`. Throws SQLite::Exception.
void importFile(SQLite::Database& database, const Input& input, const Monitor& monitor, ImportReport& report);

} // namespace ks
