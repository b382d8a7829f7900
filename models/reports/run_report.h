#pragma once

#include "models/catalog/records/stored_manifest.h"
#include "models/catalog/snapshot.h"
#include "models/notes/notebook.h"

namespace ks {

struct Distance;

struct ReportRow {
    enum class Style { Text, Digest, Address, Prose };

    std::string label;
    std::string value;
    Style style = Style::Text;
    std::string noteId; ///< Of the user's note that this row shows.
};

struct ReportSection {
    std::string title;
    std::vector<ReportRow> rows;
    std::string note; ///< Follows the rows, or says why there are none.
};

inline constexpr std::string_view publicationTitle = "Publication";
inline constexpr std::string_view notesTitle = "Replications and notes";

/// Its distance to the hardware, the sections of its page in their order, then the suite's cases and the
/// operation's tensors.
std::vector<ReportSection> reportOn(const Run& run, const RunManifests& manifests, const Distance& distance,
                                    std::span<const Note> notes = {});

/// "source-native comparison · observed 2026-05-11"
std::string contextLine(const Run& run, Time now);

} // namespace ks
