#pragma once

#include "models/base/time.h"

#include <span>
#include <vector>

namespace ks {

/// One file that changed the library's records.
struct ImportEntry {
    std::int64_t id = 0;
    std::int64_t batch = 0; ///< The first of the files that were imported together.
    std::string file;
    Instant importedAt;
    std::optional<Instant> catalogDate;
    std::int64_t manifests = 0;
    std::int64_t runs = 0;
    std::int64_t runsOnlyHere = 0; ///< Those that go if it is removed.
    bool readWhole = false;        ///< No row was refused, and today's reader would keep no more of it.
};

/// The first import of each batch, oldest first.
std::vector<ImportEntry> batchStarts(std::span<const ImportEntry> imports);

/// "Import the catalog", or where the library has one, "The catalog of 2026-08-16 lacks it; a newer one may
/// not".
std::string catalogAdvice(const std::optional<Instant>& catalogDate);

} // namespace ks
