#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace ks::cli {

enum class Exit { Done = 0, Failed = 1, Usage = 2 };

struct Terminal {
    std::ostream& out;
    std::ostream& err;
    bool showsProgress = false;
};

/// Runs `kernelscope-cli` with these arguments.
Exit run(std::vector<std::string> arguments, const Terminal& terminal, const std::string& version);

} // namespace ks::cli
