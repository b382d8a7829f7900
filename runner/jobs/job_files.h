#pragma once

#include "runner/system/files.h"

namespace ks::runner {

struct FolderContents {
    std::vector<JobFile> files;
    std::vector<std::string> leftBehind; ///< A sentence for each link that can't travel.
};

/// All but hidden files and `build` folders. Links are followed.
Result<FolderContents> contentsOf(const std::filesystem::path& folder);

} // namespace ks::runner
