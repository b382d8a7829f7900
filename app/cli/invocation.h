#pragma once

#include "app/cli/command_line.h"
#include "models/library/library.h"
#include "models/notes/notebook.h"
#include "models/reports/sheets/sheet_text.h"
#include "models/search/query.h"

#include <map>
#include <ostream>

namespace ks::cli {

/// A library as a command reads it.
struct Opened {
    Library library;
    SnapshotPtr snapshot;
    Notebook notebook;

    SearchScope scope() const { return {*snapshot, notebook}; }
};

/// A value, or the exit status of a failure that has been reported.
template <class T>
using Outcome = Result<T, Exit>;

/// A parsed command line, and what every command needs.
struct Invocation {
    const Terminal& terminal;
    std::filesystem::path library;
    std::optional<SheetFormat> format; ///< Empty for text that people read.
    std::vector<std::string> operands;
    std::multimap<std::string, std::string, std::less<>> options; ///< Those given. A flag's value is empty.
    std::string command;

    std::ostream& out() const { return terminal.out; }
    bool wantsJson() const { return format == SheetFormat::Json; }
    bool has(std::string_view name) const { return options.contains(name); }
    std::optional<std::string> option(std::string_view name) const;
    /// Of an option that repeats.
    std::vector<std::string> values(std::string_view name) const;
    RankBy rankBy() const { return option("--by") == "score" ? RankBy::Score : RankBy::Latency; }

    Exit fail(std::string_view message, Exit exit = Exit::Failed) const;
    /// Prints them to standard error. Failed if any is an error.
    Exit report(std::span<const Problem> problems) const;
    Exit report(const Problem& problem) const { return report({&problem, 1}); }

    /// In the format and order asked for. For people, its note goes to standard error.
    Exit print(Sheet sheet) const;
    /// One or the other, as a line of its own. `json` is compact, and is printed indented.
    Exit print(std::string_view text, std::string_view json) const;

    /// With progress, if it is shown.
    ImportReport import(std::span<const Input> inputs) const;
    /// A library that doesn't exist reads as empty, and is not created.
    Result<Library> openForReading() const;
    Outcome<Opened> open() const;
    /// What the operands and --saved select.
    Outcome<Matches> select(const Opened& opened, std::span<const std::string> terms) const;
    Outcome<std::vector<const Run*>> findRuns(const Opened& opened, std::span<const std::string> names) const;
    /// The group that the words name; if there are several, they are listed.
    Outcome<const Group*> findGroup(const Opened& opened, std::span<const std::string> words) const;
};

/// Shows a percentage on a terminal for as long as it lives.
class Progress {
public:
    Progress(const Terminal& terminal, std::string verb) : terminal_(terminal), verb_(std::move(verb)) {}
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    Monitor monitor();

private:
    const Terminal& terminal_;
    std::string verb_;
    std::optional<int> shownPercent_;
};

} // namespace ks::cli
