#include "app/cli/command_line.h"

#include "app/cli/commands.h"
#include "models/records/text.h"

#include <CLI/CLI.hpp>

namespace ks::cli {
namespace {

struct Command {
    const char* name;
    const char* summary;
    Exit (*run)(const Invocation&);
    const char* operand = nullptr;
    const char* operandHelp = "";
    int least = 0;
    int most = -1; ///< No limit.
    bool isList = false;
};

constexpr const char* pathHelp = "Files or folders; - is standard input";
constexpr const char* queryHelp =
    "Words, and terms such as gpu:b200 from:sol-execbench stack:v1.1 is:contested 'sol>=0.9'";
constexpr const char* runHelp = "8 or more hex digits of a run's digest, its UUID or its permalink";

constexpr auto commands = std::to_array<Command>({
    {"import", "Add catalog exports, run pages, bundles and manifests to the library", importFiles, "PATH",
     pathHelp, 1},
    {"groups", "List comparison groups", listGroups, "QUERY", queryHelp, 0, -1, true},
    {"runs", "List runs, group by group in rank order", listRuns, "QUERY", queryHelp, 0, -1, true},
    {"show", "Show one run", showRun, "RUN", runHelp, 1, 1},
    {"compare", "Compare a run with its group's #1, or 2 to 8 runs with the first", compare, "RUN", runHelp,
     1, 8},
    {"digest", "Print the digest of each manifest in files", digestFiles, "FILE", pathHelp, 1, -1, true},
    {"validate", "Check files strictly, without importing them", validateFiles, "FILE", pathHelp, 1},
    {"verify", "Hash every manifest in the library again", verifyLibrary},
});

/// CLI11 takes a negated term for a short option, splits an operand in brackets into a list, and leaves the
/// command at `--`. A space before a term, or ./ before a path, stops that and changes no meaning.
std::vector<std::string> shielded(const std::vector<std::string>& arguments) {
    std::vector<std::string> result;
    std::string command;
    bool optionsEnded = false;
    for (const auto& argument : arguments) {
        const bool inQuery = command == "groups" || command == "runs";
        const bool likeOption = argument.starts_with('-') && argument != "-";
        const bool negatedTerm = inQuery && likeOption && !argument.starts_with("--") && argument != "-h";
        if (command.empty() || result.back() == "--library") {
            const bool isCommand =
                command.empty() && !likeOption && (result.empty() || result.back() != "--library");
            command = isCommand ? argument : command;
            result.push_back(argument);
        } else if (argument == "--" && !optionsEnded) {
            optionsEnded = true;
        } else {
            const bool misread = argument.starts_with('[') || negatedTerm || (optionsEnded && likeOption);
            result.push_back((!misread ? "" : inQuery ? " " : "./") + argument);
        }
    }
    return result;
}

} // namespace

Exit run(std::vector<std::string> arguments, const Terminal& terminal, const std::string& version) {
    Invocation invocation{terminal};
    std::string library;
    std::string rankBy = "latency";
    bool json = false;
    bool csv = false;

    CLI::App app("Browse, check and compare GPU kernel benchmark results.", "kernelscope-cli");
    app.footer(
        "Exit status: 0 done; 1 something was refused, failed or not found; 2 wrong usage or a bad query.");
    app.set_version_flag("--version", "kernelscope-cli " + version);
    app.require_subcommand(0, 1);
    const auto addCommonOptions = [&](CLI::App& owner, bool isList) {
        owner
            .add_option("--library", library,
                        "The library (default: $KERNELSCOPE_LIBRARY, else in your data folder)")
            ->type_name("FILE")
            ->take_last();
        owner.add_flag("--json", json, "Print one JSON document");
        if (isList) {
            owner.add_flag("--csv", csv, "Print a list as CSV");
        }
    };
    addCommonOptions(app, true);
    for (const auto& command : commands) {
        CLI::App& subcommand = *app.add_subcommand(command.name, command.summary);
        addCommonOptions(subcommand, command.isList);
        if (command.operand != nullptr) {

            subcommand.add_option(command.operand, invocation.operands, command.operandHelp)
                ->expected(command.least, command.most)

                ->required(command.least > 0)
                ->type_name("");
        }
    }
    app.get_subcommand("compare")
        ->add_option("--by", rankBy, "Which #1 is meant (default: latency)")
        ->check(CLI::IsMember({"latency", "score"}));

    arguments = shielded(arguments);
    std::ranges::reverse(arguments); // As CLI11 takes them.
    try {
        app.parse(arguments);
    } catch (const CLI::Success& request) {
        return static_cast<Exit>(app.exit(request, terminal.out, terminal.err));
    } catch (const CLI::ParseError& error) {
        return invocation.fail(error.what() + std::string(". See kernelscope-cli --help"), Exit::Usage);
    }

    const auto* command =
        std::ranges::find_if(commands, [&](const Command& known) { return app.got_subcommand(known.name); });
    if (command == commands.end()) {
        terminal.err << app.help();
        return Exit::Usage;
    }
    if (csv && (json || !command->isList)) {
        return invocation.fail("--csv is for groups, runs and digest, without --json", Exit::Usage);
    }
    invocation.format = json ? Format::Json : csv ? Format::Csv : Format::Table;
    invocation.library = library.empty() ? Library::defaultPath() : std::filesystem::path(library);
    invocation.rankBy = rankBy == "score" ? RankBy::Score : RankBy::Latency;
    const Exit exit = command->run(invocation);
    return terminal.out.flush() ? exit : invocation.fail("the output could not be written");
}

} // namespace ks::cli
