#pragma once

#include "app/cli/command_line.h"
#include "models/library/library.h"

#include <ostream>

namespace ks::cli {

enum class Format { Table, Json, Csv };

/// A parsed command line, and what every command needs.
struct Invocation {
    const Terminal& terminal;
    std::filesystem::path library;
    Format format = Format::Table;
    RankBy rankBy = RankBy::Latency;
    std::vector<std::string> operands;

    std::ostream& out() const { return terminal.out; }
    Exit fail(std::string_view message, Exit exit = Exit::Failed) const;
    /// Prints them to standard error. Failed if any is an error.
    Exit report(std::span<const Problem> problems) const;
    Exit report(const Problem& problem) const { return report({&problem, 1}); }
    /// A library that doesn't exist reads as empty, and is not created.
    Result<Library> openForReading() const;
};

Exit importFiles(const Invocation& invocation);
Exit digestFiles(const Invocation& invocation);
Exit validateFiles(const Invocation& invocation);
Exit verifyLibrary(const Invocation& invocation);

Exit listGroups(const Invocation& invocation);
Exit listRuns(const Invocation& invocation);
Exit showRun(const Invocation& invocation);
Exit compare(const Invocation& invocation);

} // namespace ks::cli
