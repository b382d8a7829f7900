#pragma once

#include "models/base/json_parser.h"

namespace ks {

/// Parses one YAML 1.2 document by the core schema, into `arena`. An empty one is null.
ParsedJson parseYaml(std::string_view text, std::int64_t firstLine, JsonArena& arena);

} // namespace ks
