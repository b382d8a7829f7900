#pragma once

#include "tests/support/fixtures.h"

#include <map>

namespace ks::test {

/// Block YAML, with every scalar spelled as in JSON.
std::string yamlOf(const Json& object, const std::string& indent = "");

/// A small, good file of every form that can be imported, by name. Each has the word "Équipe".
const std::map<std::string, std::string>& sampleFiles();

} // namespace ks::test
