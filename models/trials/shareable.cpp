#include "models/trials/shareable.h"

#include <algorithm>
#include <array>
#include <filesystem>

namespace ks {

std::vector<SourceFile> shareableSources(const Trial& trial) {
    constexpr std::array withheld{"problem.json", "definition.json", "workload.jsonl", "reference.py"};
    auto files = trial.sources;
    std::erase_if(files, [&](const SourceFile& file) {
        return std::ranges::count(withheld, std::filesystem::path(file.path).filename().string()) > 0;
    });
    return files;
}

} // namespace ks
