#pragma once

#include "models/formats/problem_log.h"
#include "models/formats/record_sink.h"

// KernelIndex's flat "bench record": one run with all that it rests on, from which its manifests follow.
namespace ks {

bool isBenchRecord(const JsonValue& value);
void readBenchRecord(const RecordAt& record, RecordSink& sink, ProblemLog& log);

} // namespace ks
