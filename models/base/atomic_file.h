#pragma once

#include "models/base/problem.h"

#include <filesystem>
#include <functional>

// Writing a file so that a reader, or a crash, finds the old one or the whole new one.
namespace ks {

/// It never replaces a library.
Result<Done> writeAtomically(const std::filesystem::path& path, std::string_view content);

/// `fill` is given an empty file beside the target, which takes its place if `fill` succeeds.
Result<Done> replaceAtomically(const std::filesystem::path& path,
                               const std::function<Result<Done>(const std::filesystem::path&)>& fill);

} // namespace ks
