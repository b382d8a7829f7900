#pragma once

#include "models/base/plain_files.h"

namespace ks::runner {

/// The most that all the files of a job may hold together.
inline constexpr std::size_t maxJobBytes = maxPlainFileBytes;

using JobFile = FolderFile;

std::filesystem::path thisProgram();
/// On PATH, unless it has a slash.
std::optional<std::filesystem::path> findProgram(const std::string& name);

/// A new folder that goes with this object.
class ScratchFolder {
public:
    /// Throws std::system_error.
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

} // namespace ks::runner
