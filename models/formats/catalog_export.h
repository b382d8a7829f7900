#pragma once

#include "models/formats/format.h"
#include "models/formats/manifest_memo.h"
#include "models/formats/serving_rows.h"

#include <unordered_map>

namespace ks {

/// Reads the `{table, row}` lines of a catalog export, in any order.
class CatalogExportReader : public DocumentReader {
public:
    /// Raise it when the reader keeps more of an export: the next update then reads the export again.
    static constexpr std::int64_t revision = 3;

    explicit CatalogExportReader(Reading& reading) : sink_(reading.sink), log_(reading.log) {}

    static bool canRead(const JsonValue& value);
    void read(const RecordAt& record) override;
    void strayText(const Line& line) override { strayLines_.push_back(line.number); }
    /// Settles what had to wait for other rows.
    bool finish() override;

private:
    struct ListedRun {
        Manifest manifest;
        RunListing listing; ///< Its source is still the source's id.
        std::optional<RunPage> page;

        std::optional<Digest> correctnessKey;
        std::int64_t line = 0;
    };

    /// One row, read two ways.
    struct Row {
        Field strict;  ///< For what it cannot do without, such as its manifest. A fault refuses it.
        Field columns; ///< For the rest. A fault is a warning.
    };

    void readHeading(const RecordAt& record, const Row& row);
    void readProject(const RecordAt& record, const Row& row);
    void readSource(const RecordAt& record, const Row& row);
    void readAlias(const RecordAt& record, const Row& row);
    void readRun(const RecordAt& record, const Row& row);
    void readManifest(const RecordAt& record, const Row& row);
    bool accept(const RecordAt& record, const Row& row);
    void keep(ListedRun run, const std::optional<Workload>& workload);
    const Digest& keyOf(const RunRecord& run, const Workload& workload);
    void noteDates(const JsonValue& row);

    RecordSink& sink_;
    ProblemLog& log_;
    ServingRows serving_{log_};
    ManifestMemo memo_;
    std::array<std::optional<std::pair<RunRecord, Digest>>, 128> recentKeys_;
    CatalogColumns columns_; ///< Until finish(), with ids where slugs belong.
    std::unordered_map<std::string, std::string> sourceSlugs_;
    std::unordered_map<std::string, std::string> projectSlugs_;
    std::unordered_map<std::string, std::size_t> operationPlaces_; ///< In `columns_`, by id.
    std::vector<std::pair<std::string, std::string>> aliases_;     ///< Each after its operation's id.
    std::vector<ListedRun> awaitingWorkload_;
    std::string newestDate_;               ///< As it is spelled.
    std::vector<std::int64_t> strayLines_; ///< Since the last row.
    Origin origin_ =
        Origin::Catalog; ///< A bundle of chosen runs is one more file, and never the newest catalog.
};

} // namespace ks
