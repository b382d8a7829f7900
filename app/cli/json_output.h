#pragma once

#include "models/base/json_writing.h"
#include "models/catalog/comparison.h"
#include "models/hardware/distance.h"
#include "models/library/catalog_store.h"
#include "models/library/library.h"
#include "models/notes/notebook.h"

// What `--json` prints, other than sheets. Scripts depend on these shapes: add fields, but never rename or
// remove one.
namespace ks::cli {

JsonObject importJson(const ImportReport& report);
std::string validationJson(bool valid, std::span<const Problem> problems);
std::string verificationJson(const Verification& verification);
std::string runJson(const Snapshot& snapshot, const Run& run, const RunManifests& manifests,
                    const Distance& distance, std::vector<Note> notes);
std::string comparisonJson(const Comparison& comparison);

} // namespace ks::cli
