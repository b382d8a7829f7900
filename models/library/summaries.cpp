#include "models/library/summaries.h"

#include "models/base/json_parser.h"

namespace ks {

void SummaryWriter::put(const Manifest& manifest, std::int64_t id) {
    const auto write = [&]<class T>(const T& record) {
        std::get<TableWriter<T>>(writers_).put(record, OnConflict::Replace, id);
    };
    std::visit(
        [&](const auto& spec) {
            if constexpr (requires { spec.summary; }) {
                write(spec.summary);
            } else if constexpr (requires { spec.digest; }) {
                write(spec);
            }
        },
        manifest.spec);
}

void rebuildSummaries(SQLite::Database& database) {
    SummaryWriter summaries(database);
    JsonParser parser;
    SQLite::Statement select(database, "SELECT id, digest, json FROM manifests");
    while (select.executeStep()) {
        Digest stated;
        readValue(select.getColumn(1), stated);
        const auto json = select.getColumn(2).getString();
        const auto root = parser.parse(json);
        Findings findings;
        // A damaged manifest keeps its summary, and `verify` still finds it.
        const auto manifest = root ? decodeManifest(Field(*root, findings)) : std::nullopt;
        if (manifest && manifest->digest == stated) {
            summaries.put(*manifest, select.getColumn(0).getInt64());
        }
    }
}

} // namespace ks
