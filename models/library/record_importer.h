#pragma once

#include "models/library/library.h"

namespace ks {

class Connection;
class RecordSink;

/// What the files of one call share.
struct ImportBatch {
    bool checkedSoundness = false;
    std::map<std::string, std::string> boards; ///< The problems that had entries, each with its last file.
};

/// Stores the published records and the notes of one file. The caller holds the transaction. Throws
/// SQLite::Exception and InvalidManifest.
class RecordImporter {
public:
    RecordImporter(Connection& database, const Input& input, ImportBatch& batch);
    ~RecordImporter();

    RecordSink& sink();
    /// After the file's end. Adds to `report` what will hold once it is committed, and returns whether there
    /// is anything to commit.
    bool finish(bool readWhole, ImportReport& report);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace ks
