#pragma once

#include "models/library/library.h"

namespace ks {

class Connection;

/// Imports files and folders, and adds the outcome to `report`. Throws SQLite::Exception.
void importFiles(Connection& database, std::span<const Input> inputs, const Monitor& monitor,
                 ImportReport& report);

} // namespace ks
