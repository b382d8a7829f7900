#pragma once

#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ks::cli {

/// `rerun` has more: see runner::exitStatusOf().
enum class Exit { Done = 0, Failed = 1, Usage = 2 };

struct Invocation;

struct Terminal {
    std::ostream& out;
    std::ostream& err;
    bool showsProgress = false;
    /// Carries out `chart`, `publish` and downloads. Loading Qt would double the start of every other
    /// command.
    std::function<Exit(const Invocation&)> withQt;
    /// Takes what is slow to free, if the program is about to end anyway.
    std::function<void(std::shared_ptr<const void>)> keep;
    std::optional<std::size_t> width; ///< In columns. Empty unless `out` is a terminal.
};

/// Runs `kernelscope-cli` with these arguments.
Exit run(const std::vector<std::string>& arguments, const Terminal& terminal, const std::string& version);

} // namespace ks::cli
