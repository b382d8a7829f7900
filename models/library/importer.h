#pragma once

#include "models/library/library.h"

namespace ks {

/// What the files of one call share.
struct ImportBatch {
    bool checkedSoundness = false;
    std::map<std::string, std::string> boards; ///< The problems that had entries, each with its last file.
};

/// Imports one file in one transaction, and adds the outcome to `report`. Throws SQLite::Exception.
void importFile(SQLite::Database& database, const Input& input, const Monitor& monitor, ImportBatch& batch,
                ImportReport& report);

} // namespace ks
