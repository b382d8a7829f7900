#pragma once

#include "models/records/problem.h"

#include <filesystem>
#include <span>
#include <vector>

namespace ks {

struct StandardInput {};

/// Something to read, and the name that messages call it by.
struct Input {
    std::string name;
    std::variant<std::filesystem::path, StandardInput, std::string> content;
    /// Found in a folder, where files of other kinds are no error.
    bool discovered = false;

    static Input file(const std::filesystem::path& path) { return {path.string(), path}; }
    static Input text(std::string name, std::string text) { return {std::move(name), std::move(text)}; }
    /// From a command line, where `-` is standard input.
    static Input argument(const std::string& argument);
};

/// Replaces each folder by the files under it, sorted. A folder that can't be listed adds a problem.
std::vector<Input> expandFolders(std::span<const Input> inputs, std::vector<Problem>& problems);

} // namespace ks
