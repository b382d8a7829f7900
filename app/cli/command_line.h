#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

namespace ks::cli {

enum class Exit { Done = 0, Failed = 1, Usage = 2 };

struct Invocation;

struct Terminal {
    std::ostream& out;
    std::ostream& err;
    bool showsProgress = false;
    /// Carries out `chart`. Drawing needs Qt's widgets, which would slow the start of every other command.
    std::function<Exit(const Invocation&)> drawChart;
};

/// Runs `kernelscope-cli` with these arguments.
Exit run(const std::vector<std::string>& arguments, const Terminal& terminal, const std::string& version);

} // namespace ks::cli
