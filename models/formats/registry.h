#pragma once

#include "models/formats/format.h"

namespace ks {

extern const Format archiveFormat;
extern const Format benchRecordFormat;
extern const Format catalogFormat;
extern const Format leaderboardFormat;
extern const Format manifestFormat;
extern const Format notesFormat;
extern const Format problemFormat;
extern const Format runBundleFormat;
extern const Format runPageFormat;
extern const Format runReplyFormat;
extern const Format submissionFormat;
extern const Format tracesFormat;

// Other tools' files, in tools/.
extern const Format anyTableFormat;
extern const Format cutlassFormat;
extern const Format googleBenchmarkFormat;
extern const Format gpuModeEvalFormat;
extern const Format gpuModeReplyFormat;
extern const Format kernelBenchBaselineFormat;
extern const Format kernelBenchFormat;
extern const Format ligerFormat;
extern const Format ncuCsvFormat;
extern const Format ncuReportFormat;
extern const Format nsysFormat;
extern const Format nvbenchFormat;
extern const Format starterKitConsoleFormat;
extern const Format starterKitFormat;

/// Binary formats are tried first, then text formats, then document formats: each kind in this order.
std::span<const Format* const> allFormats();

/// By its name, in any letter case. The error lists the names.
Result<const Format*, std::string> findFormat(std::string_view name,
                                              std::span<const Format* const> formats = allFormats());

} // namespace ks
