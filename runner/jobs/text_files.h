#pragma once

#include "models/records/problem.h"

#include <filesystem>

namespace ks::runner {

/// As UTF-8 with \n line endings, however it was saved.
Result<std::string> readText(const std::filesystem::path& path);
/// The same, with a title above the JSON and a Markdown fence around it blanked. Lines keep their numbers.
Result<std::string> readJsonText(const std::filesystem::path& path);

} // namespace ks::runner
