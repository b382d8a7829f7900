#pragma once

#include "app/cli/invocation.h"
#include "models/catalog/scaling.h"

// Each file of commands describes its own. Scripts depend on them: add more, but never rename or remove one.
namespace ks::cli {

struct Option {
    const char* name;  ///< With its dashes.
    const char* value; ///< What the help calls its value, `a|b` for a choice, or null for a flag.
    const char* help;
    bool repeats = false; ///< Each value counts, and not only the last.
};

struct Operands {
    const char* name = nullptr;
    const char* help = "";
    int least = 0;
    int most = -1;        ///< No limit.
    bool isQuery = false; ///< So one may start with `-`.
};

enum class Prints {
    Text,     ///< Or JSON.
    Document, ///< It also takes --output.
    List,     ///< It also takes --output, --csv, --markdown, --latex, --columns and --sort.
};

struct Command {
    const char* name; ///< One word, or two as in `note add`.
    const char* summary;
    Exit (*run)(const Invocation&);
    Operands operands;
    Prints prints = Prints::Text;
    std::vector<Option> options;
    bool reportsFailure = false; ///< What it prints is wanted in the --output file even if it exits with 1.
};

inline constexpr Operands pathOperands{"PATH", "Files or folders; - is standard input", 1};
inline constexpr Operands queryOperands{
    "QUERY", "Words, and terms such as gpu:b200 from:sol-execbench stack:v1.1 is:contested 'sol>=0.9'", 0, -1,
    true};
inline constexpr const char* runHelp = "8 or more hex digits of a run's digest, its UUID or its permalink";
inline constexpr const char* groupHelp = "The start of a comparison key, a run of the group, or a query";
inline constexpr Option byOption{"--by", "latency|score", "Which #1 is meant (default: latency)"};
inline constexpr Option savedOption{"--saved", "NAME", "Add the terms of this saved search"};

inline constexpr Option axisOption{"--axis", "NAME", "The axis (default: the one that shows the most)"};
inline constexpr Option alongOption{"--along", "NAME",
                                    "Go by the values of this parameter, instead of by case"};
inline constexpr Option othersOption{"--others", "held|free",
                                     "Whether the other axes keep this group's values"};

/// --format, --gpu and those of a table, and an input that is to be read as they say.
std::vector<Option> readingOptions();
Input inputFor(const Invocation& invocation, const std::string& operand);

/// Command::run, for those that Terminal::withQt carries out.
Exit runWithQt(const Invocation& invocation);

/// What the words and those two options ask for.
Outcome<Scaling> scalingFor(const Invocation& invocation, const Opened& opened,
                            std::span<const std::string> words);

struct ChosenProblem {
    std::string name;
    const Group* focus = nullptr;
};

/// The problem that the operands name, or else the only one that they select as a query.
Outcome<ChosenProblem> chosenProblem(const Invocation& invocation, const Opened& opened);

inline constexpr const char* exitStatusHelp =
    "0 done; 1 something was refused, failed or not found; 2 wrong usage or a bad query.";

/// Each with all its options. The help, the manual page and the shells' completion are made from this.
std::vector<Command> allCommands();
/// The options of every command that prints so.
std::vector<Option> sharedOptions(Prints prints);

std::vector<Command> fileCommands();
std::vector<Command> listCommands();
std::vector<Command> runCommands();
std::vector<Command> noteCommands();
std::vector<Command> exportCommands();
std::vector<Command> libraryCommands();
std::vector<Command> settingCommands();
std::vector<Command> runnerCommands();
std::vector<Command> trialCommands();
std::vector<Command> versionCommands();
std::vector<Command> checkCommands();
std::vector<Command> profileCommands();
std::vector<Command> boardCommands();
std::vector<Command> problemCommands();
std::vector<Command> codeCommands();
std::vector<Command> gpuCommands();
std::vector<Command> servingCommands();
std::vector<Command> chartCommands();

} // namespace ks::cli
