#include "models/base/plain_files.h"

#include "models/base/text.h"

#include <algorithm>
#include <fstream>

namespace ks {

namespace fs = std::filesystem;

namespace {

Problem failureOf(const fs::path& path, const std::string& action) {
    return {.file = path.string(), .message = action + ": " + std::generic_category().message(errno)};
}

} // namespace

bool staysInside(std::string_view path) {
    return !path.empty() && !path.starts_with('/') && std::ranges::count(split(path, "/"), "..") == 0;
}

Result<std::string> readBytes(const fs::path& path) {
    std::error_code error;
    const auto size = fs::file_size(path, error);
    if (error || size > maxPlainFileBytes) {
        return Problem{.file = path.string(),
                       .message = error ? "can't be read: " + error.message() : "is larger than 64 MiB"};
    }
    std::string bytes(size, '\0');
    std::ifstream file(path, std::ios::binary);
    if (!file.read(bytes.data(), std::ssize(bytes))) {
        return failureOf(path, "can't be read");
    }
    return bytes;
}

Result<Done> createFiles(const fs::path& folder, const std::vector<FolderFile>& files) {
    std::error_code error;
    for (const auto& file : files) {
        if (!staysInside(file.path)) {
            return Problem{.message =
                               excerpt(file.path) + " leads out of the folder, so nothing was written"};
        }
        if (fs::exists(fs::symlink_status(folder / file.path, error))) {
            return Problem{.file = (folder / file.path).string(),
                           .message = "exists already, and nothing was changed. Choose a new folder"};
        }
    }
    if (fs::create_directories(folder, error); error) {
        return Problem{.file = folder.string(), .message = "can't be created: " + error.message()};
    }
    for (auto next = files.begin(); next != files.end(); ++next) {
        fs::create_directories((folder / next->path).parent_path(), error);
        std::ofstream stream(folder / next->path, std::ios::binary);
        if (!(stream << next->content).flush()) {
            Problem problem = failureOf(folder / next->path, "can't be written");
            for (auto written = files.begin(); written <= next; ++written) {
                fs::remove(folder / written->path, error);
            }
            return problem;
        }
    }
    return Done{};
}

} // namespace ks
