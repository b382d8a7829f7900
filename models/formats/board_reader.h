#pragma once

#include "models/formats/format.h"

namespace ks {

/// Reads the leaderboard's replies, and the rows that carry their facts in a bundle.
class BoardReader : public DocumentReader {
public:
    explicit BoardReader(Reading& reading) : sink_(reading.sink), log_(reading.log) {}

    static bool canRead(const JsonValue& value);
    void read(const RecordAt& record) override;
    bool finish() override;

private:
    void readProblem(const RecordAt& data);
    void readEntries(const RecordAt& data);
    /// Returns its problem's name, if it could be read.
    std::optional<std::string> readEntry(const RecordAt& record);
    void readRanking(const RecordAt& data, OfficialRanking (*decode)(const Field&));
    void readCounts(const RecordAt& data);
    void readBounds(const RecordAt& row);

    RecordSink& sink_;
    ProblemLog& log_;
    Leaderboard board_;
};

/// Lines of a bundle, without which its runs could rank where the leaderboard's don't.
std::string bundleRowOf(const BoardProblem& problem);
std::string bundleRowOf(const OfficialRanking& ranking);
std::string bundleRowOf(const BoardEntry& entry);

} // namespace ks
