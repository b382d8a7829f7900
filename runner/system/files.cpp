#include "runner/system/files.h"

#include "models/base/text.h"

#include <unistd.h>

#include <cstdlib>

namespace ks::runner {

namespace fs = std::filesystem;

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
