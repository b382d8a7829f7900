#pragma once

#include "models/serving/serving_records.h"

#include <unordered_map>

namespace ks {

class ProblemLog;
struct RecordAt;

/// Gathers and checks the serving rows of a catalog export.
class ServingRows {
public:
    explicit ServingRows(ProblemLog& log) : log_(log) {}

    /// Whether the row belongs here. Tables come and go, so one that is new is judged by its manifest.
    static bool takes(std::string_view table, const JsonValue* manifest);

    /// A fault in `strict` refuses the row. Of the listing, the source is still an id.
    void read(const RecordAt& record, const Field& strict, ServingListing listing);

    /// Refuses the runs whose stated cohort key is not theirs, and returns the rest.
    std::vector<ServingManifest> finish(const std::unordered_map<std::string, std::string>& sourceSlugs);

private:
    ProblemLog& log_;
    std::vector<ServingManifest> manifests_;
    std::vector<std::int64_t> lines_; ///< Of each of those.
};

} // namespace ks
