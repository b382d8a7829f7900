#pragma once

#include "models/analysis/snapshot.h"
#include "models/records/stored_manifest.h"

namespace ks {

struct ReportRow {
    enum class Style { Text, Digest, Address };

    std::string label;
    std::string value;
    Style style = Style::Text;
};

struct ReportSection {
    std::string title;
    std::vector<ReportRow> rows;
    std::string note; ///< Follows the rows, or says why there are none.
};

inline constexpr std::string_view publicationTitle = "Publication";

/// The sections of a run's page, in its order, then the suite's cases and the operation's tensors.
std::vector<ReportSection> reportOn(const Run& run, const RunManifests& manifests);

/// "source-native comparison · observed 2026-05-11"
std::string contextLine(const Run& run, Time now);

} // namespace ks
