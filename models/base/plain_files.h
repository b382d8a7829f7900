#pragma once

#include "models/base/problem.h"

#include <filesystem>
#include <vector>

// Small files as they are, with no decoding: sources, and the files of a job.
namespace ks {

inline constexpr std::size_t maxPlainFileBytes = std::size_t{64} << 20U;

struct FolderFile {
    std::string path; ///< Relative to the folder.
    std::string content;

    friend bool operator==(const FolderFile&, const FolderFile&) = default;
};

/// Whether a relative path can't lead out of its folder.
bool staysInside(std::string_view path);

Result<std::string> readBytes(const std::filesystem::path& path);
/// Writes nothing unless every file is new, and inside the folder.
Result<Done> createFiles(const std::filesystem::path& folder, const std::vector<FolderFile>& files);

} // namespace ks
