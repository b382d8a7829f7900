#pragma once

#include "models/base/problem.h"
#include "models/base/table_layout.h"

#include <filesystem>
#include <memory>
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
    /// The name of the format that the user says it has. Without one, that is told from the content.
    std::optional<std::string> format;
    /// What the user says of its trials: the GPU of those that name none, and the operation of all.
    std::optional<std::string> gpu;
    std::optional<std::string> operation;
    bool evenIfRemoved = false;       ///< Its trials are wanted even if the user has removed them.
    std::optional<TableLayout> table; ///< For a table of no known tool,
    std::shared_ptr<const std::vector<KnownTable>> knownTables; ///< and else what is remembered. May be null.
    bool mayAsk = false; ///< Without either, such a table becomes a question instead of an error.

    static Input file(const std::filesystem::path& path) { return {path.string(), path}; }
    static Input text(std::string name, std::string text) { return {std::move(name), std::move(text)}; }
    /// From a command line, where `-` is standard input.
    static Input argument(const std::string& argument);

    /// A file of this folder or archive, of which the user has said the same.
    Input part(std::string partName, decltype(content) partContent) const;

    /// A file's whole path, which is the same however it was named. Of anything else, the name.
    std::string location() const;
};

/// Replaces each folder by the files under it, sorted with v2 before v10. A folder that can't be listed adds
/// a problem.
std::vector<Input> expandFolders(std::span<const Input> inputs, std::vector<Problem>& problems);

} // namespace ks
