#pragma once

#include "models/formats/board_reader.h"
#include "models/formats/catalog_export.h"
#include "models/formats/documents.h"
#include "models/formats/trace_reader.h"

namespace ks {

/// Tells by its shape what each document is, and hands its records on.
class RecordReader : public DocumentHandler {
public:
    RecordReader(RecordSink& sink, ProblemLog& log)
        : sink_(sink), log_(log), catalog_(sink, log), board_(sink, log) {}

    void document(JsonValue& root, std::int64_t line) override;
    void syntaxError(const SyntaxError& error) override;
    void strayText(const Line& line) override;
    void finish();

    /// Whether anything had the shape of a record, good or bad.
    bool sawRecord() const { return sawRecord_; }
    bool sawSyntaxError() const { return sawSyntaxError_; }
    std::int64_t skipped() const { return servingManifests_ + bareWorkloads_ + catalog_.servingRuns(); }

private:
    void read(const RecordAt& record);
    void readManifest(const RecordAt& record);
    void readBundle(const RecordAt& record);
    void readTrace(const RecordAt& record);
    void readSubmission(const RecordAt& record);
    void readSubmittedImplementation(const RecordAt& record);

    RecordSink& sink_;
    ProblemLog& log_;
    CatalogExportReader catalog_;
    BoardReader board_;
    TrialGatherer trials_;
    std::vector<std::int64_t> strayLines_; ///< Since the last row of an export.
    std::int64_t servingManifests_ = 0;
    std::int64_t bareWorkloads_ = 0;
    bool sawRecord_ = false;
    bool sawSyntaxError_ = false;
    bool sawUndatedTrace_ = false;
};

} // namespace ks
