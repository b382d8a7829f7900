#pragma once

#include "models/records/problem.h"

#include <filesystem>
#include <vector>

namespace ks::runner {

/// The most that one file of a job, or all of them together, may hold.
inline constexpr std::size_t maxJobBytes = std::size_t{64} << 20U;

/// A file of a job's folder.
struct JobFile {
    std::string path; ///< Relative to the folder.
    std::string content;
};

Result<std::string> readBytes(const std::filesystem::path& path);
/// Writes nothing unless every file is new.
Result<Done> createFiles(const std::filesystem::path& folder, const std::vector<JobFile>& files);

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
