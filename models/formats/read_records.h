#pragma once

#include "models/base/byte_source.h"
#include "models/formats/record_sink.h"
#include "models/formats/table_question.h"

namespace ks {

struct Format;

enum class ReadOutcome {
    Read,       ///< To its end, though some records may have been refused.
    OtherKind,  ///< It holds no KernelIndex records.
    Unreadable, ///< Nothing that the sink was given may be kept.
    Cancelled,  ///< Likewise.
};

struct ReadReport {
    ReadOutcome outcome = ReadOutcome::Read;
    std::int64_t rejected = 0;
    std::int64_t skipped = 0; ///< Files of other kinds, in a folder or an archive.
    std::vector<Problem> problems;
    TableNews tables;
};

/// Reads an input of any known form, told from its content, into `sink`.
ReadReport readRecords(const Input& input, RecordSink& sink, Severity unknownFields,
                       const Monitor& monitor = {});

/// The same, among other formats than the registry's.
ReadReport readRecords(const Input& input, RecordSink& sink, Severity unknownFields, const Monitor& monitor,
                       std::span<const Format* const> formats);

} // namespace ks
