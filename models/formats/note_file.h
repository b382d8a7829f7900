#pragma once

#include "models/formats/problem_log.h"
#include "models/formats/record_sink.h"

// The file in which notes go to a colleague.
namespace ks {

std::string noteFileText(std::span<const Note> notes);

bool isNoteFile(const JsonValue& value);
void readNoteFile(const RecordAt& record, RecordSink& sink, ProblemLog& log);

} // namespace ks
