#pragma once

#include "models/formats/problem_log.h"
#include "models/formats/record_sink.h"

// A run as the KernelIndex site shows it: its page, or the reply of its API.
namespace ks {

bool isRunPage(std::string_view text);

/// Reads one or more pages, and returns the text with their manifests blanked. `linesAreTrue` is false for
/// text taken out of HTML, whose lines are not the file's.
std::string readRunPages(std::string_view text, bool linesAreTrue, RecordSink& sink, ProblemLog& log);

} // namespace ks
