#include "models/base/input.h"

#include <algorithm>
#include <cstring>

namespace ks {
namespace {

namespace fs = std::filesystem;

void addFolder(const fs::path& folder, const Input& given, std::vector<Input>& files,
               std::vector<Problem>& problems) {
    std::error_code error;
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        entries.push_back(*entry);
    }
    if (error) {
        problems.push_back(
            {.file = folder.string(), .message = "cannot list this folder: " + error.message()});
    }
    std::ranges::sort(entries, [](const fs::directory_entry& a, const fs::directory_entry& b) {
        return strverscmp(a.path().c_str(), b.path().c_str()) < 0;
    });
    for (const auto& entry : entries) {
        // Links to folders could loop, and pipes would block.
        if (entry.is_directory(error) && !entry.is_symlink(error)) {
            addFolder(entry.path(), given, files, problems);
        } else if (entry.is_regular_file(error)) {
            files.push_back(given.part(entry.path().string(), entry.path()));
        }
    }
}

} // namespace

Input Input::argument(const std::string& argument) {
    return argument == "-" ? Input{"standard input", StandardInput{}} : file(argument);
}

Input Input::part(std::string partName, decltype(content) partContent) const {
    return {std::move(partName), std::move(partContent), true,  format,      gpu,
            operation,           evenIfRemoved,          table, knownTables, mayAsk};
}

std::string Input::location() const {
    const auto* path = std::get_if<fs::path>(&content);
    std::error_code error;
    const auto whole = path != nullptr ? fs::canonical(*path, error) : fs::path();
    return whole.empty() ? name : whole.string();
}

std::vector<Input> expandFolders(std::span<const Input> inputs, std::vector<Problem>& problems) {
    std::vector<Input> files;
    for (const auto& input : inputs) {
        std::error_code error;
        if (const auto* path = std::get_if<fs::path>(&input.content);
            path != nullptr && fs::is_directory(*path, error)) {
            addFolder(*path, input, files, problems);
        } else {
            files.push_back(input);
        }
    }
    return files;
}

} // namespace ks
