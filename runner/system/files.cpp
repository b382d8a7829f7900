#include "runner/system/files.h"

#include "models/records/text.h"

#include <unistd.h>

#include <cstdlib>
#include <fstream>

namespace ks::runner {

namespace fs = std::filesystem;

namespace {

Problem failureOf(const fs::path& path, const std::string& action) {
    return {.file = path.string(), .message = action + ": " + std::generic_category().message(errno)};
}

} // namespace

Result<std::string> readBytes(const fs::path& path) {
    std::error_code error;
    const auto size = fs::file_size(path, error);
    if (error || size > maxJobBytes) {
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

Result<Done> createFiles(const fs::path& folder, const std::vector<JobFile>& files) {
    std::error_code error;
    for (const auto& file : files) {
        if (fs::exists(fs::symlink_status(folder / file.path, error))) {
            return Problem{.file = (folder / file.path).string(),
                           .message = "exists already, and nothing was changed. Choose a new folder"};
        }
    }
    if (fs::create_directories(folder, error); error) {
        return Problem{.file = folder.string(), .message = "can't be created: " + error.message()};
    }
    for (auto next = files.begin(); next != files.end(); ++next) {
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

fs::path thisProgram() {
    std::error_code error;
    return fs::read_symlink("/proc/self/exe", error);
}

std::optional<fs::path> findProgram(const std::string& name) {
    const char* searched = std::getenv("PATH");
    for (const auto folder : split(searched == nullptr || contains(name, "/") ? "" : searched, ":")) {
        std::error_code error;
        auto path = fs::absolute(fs::path(folder) / name, error);
        if (fs::is_regular_file(path, error) && access(path.c_str(), X_OK) == 0) {
            return path;
        }
    }
    return std::nullopt;
}

ScratchFolder::ScratchFolder() {
    auto pattern = fs::absolute(fs::temp_directory_path() / "kernelscope.XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) {
        throw std::system_error(errno, std::generic_category(), "can't create " + pattern);
    }
    path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
    std::error_code error;
    fs::remove_all(path_, error);
}

} // namespace ks::runner
