#pragma once

#include "models/base/problem.h"

#include <filesystem>

namespace ks::runner {

/// As UTF-8 with \n line endings, however it was saved.
Result<std::string> readText(const std::filesystem::path& path);
/// The same, as bareJson().
Result<std::string> readJsonText(const std::filesystem::path& path);

} // namespace ks::runner
