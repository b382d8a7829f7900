#pragma once

#include "models/base/json_parser.h"

#include <functional>

namespace ks {

/// Mends a tool's JSON that is cut off or damaged. Its cases are the objects as deep as the first that has
/// `caseKey`: a damaged one becomes null, and what is open at the end is closed. Lines keep their numbers.
std::string salvaged(std::string_view text, std::string_view caseKey, std::int64_t firstLine,
                     const std::function<void(const SyntaxError&)>& report);

} // namespace ks
