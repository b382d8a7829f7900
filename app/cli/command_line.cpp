#include "app/cli/command_line.h"

#include "app/cli/commands.h"
#include "app/cli/sweep_commands.h"
#include "models/base/atomic_file.h"
#include "models/base/text.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <sstream>

namespace ks::cli {
namespace {

constexpr Option libraryOption{"--library", "FILE",
                               "The library (default: $KERNELSCOPE_LIBRARY, else in your data folder)"};
constexpr Option jsonOption{"--json", nullptr, "Print one JSON document"};
constexpr Option csvOption{"--csv", nullptr, "Print a list as CSV"};

} // namespace

Exit runWithQt(const Invocation& invocation) {
    return invocation.terminal.withQt ? invocation.terminal.withQt(invocation)
                                      : invocation.fail("this program can neither draw nor download");
}

std::vector<Command> allCommands() {
    std::vector<Command> commands;
    for (const auto part :
         {fileCommands, listCommands, runCommands, problemCommands, codeCommands, gpuCommands, trialCommands,
          versionCommands, checkCommands, profileCommands, boardCommands, servingCommands, noteCommands,
          exportCommands, chartCommands, libraryCommands, settingCommands, runnerCommands, sweepCommands}) {
        std::ranges::move(part(), std::back_inserter(commands));
    }
    for (auto& command : commands) {
        std::ranges::copy(sharedOptions(command.prints), std::back_inserter(command.options));
    }
    return commands;
}

std::vector<Option> sharedOptions(Prints prints) {
    std::vector<Option> options;
    if (prints == Prints::List) {
        options = {{"--sort", "COLUMN", "Order the rows by this column; -COLUMN descends"},
                   csvOption,
                   {"--markdown", nullptr, "Print a list as Markdown"},
                   {"--latex", nullptr, "Print a list as a LaTeX table, for booktabs"},
                   {"--columns", "A,B", "Print only these columns, by heading or name"}};
    }
    if (prints != Prints::Text) {
        options.push_back({"--output", "FILE", "Write this file, whole or not at all, instead of printing"});
    }
    options.insert(options.end(), {libraryOption, jsonOption});
    return options;
}

namespace {

struct Sorted {
    const Command* command = nullptr;
    std::vector<std::string> operands;
    std::vector<std::string> rest; ///< With a placeholder for each operand.
};

/// CLI11 takes a negated term for a short option, splits an operand in brackets into a list, and leaves the
/// command at `--`. So operands are taken out here, and CLI11 only counts them.
Sorted sortArguments(const std::vector<std::string>& arguments, std::span<const Command> commands) {
    Sorted sorted;
    std::string name;
    bool optionsEnded = false;
    bool isValue = false;
    for (const auto& argument : arguments) {
        const Command* command = sorted.command;
        const bool negatedTerm = command != nullptr && command->operands.isQuery &&
                                 !argument.starts_with("--") && argument != "-h";
        const bool isOption = argument.starts_with('-') && argument != "-" && !optionsEnded && !negatedTerm;
        if (std::exchange(isValue, false)) {
            sorted.rest.push_back(argument);
        } else if (isOption && argument == "--") {
            optionsEnded = true;
        } else if (isOption) {
            const auto takesValue = [&](const Option& option) {
                return argument == option.name && option.value != nullptr;
            };
            isValue = command != nullptr ? std::ranges::any_of(command->options, takesValue)
                                         : takesValue(libraryOption);
            sorted.rest.push_back(argument);
        } else if (command == nullptr) {
            name = joined({name, argument}, " ");
            const auto found = std::ranges::find(commands, name, &Command::name);
            sorted.command = found != commands.end() ? &*found : nullptr;
            sorted.rest.push_back(argument);
        } else {
            const bool expected =
                command->operands.name != nullptr &&
                (command->operands.most < 0 || std::ssize(sorted.operands) < command->operands.most);
            sorted.operands.push_back(argument);
            sorted.rest.push_back(expected ? "operand" : excerpt(argument));
        }
    }
    return sorted;
}

void addOption(CLI::App& owner, const Option& option, Invocation& invocation) {
    const auto keep = [&invocation, name = option.name](const std::string& value) {
        invocation.options.erase(name);
        invocation.options.emplace(name, value);
    };
    if (option.value == nullptr) {
        owner.add_flag_callback(
            option.name, [keep] { keep(""); }, option.help);
        return;
    }
    if (option.repeats) {
        const auto add = [&invocation, name = option.name](const std::string& value) {
            invocation.options.emplace(name, value);
        };
        owner.add_option_function<std::string>(option.name, add, option.help)
            ->trigger_on_parse()
            ->type_name(option.value);
        return;
    }
    auto* added = owner.add_option_function<std::string>(option.name, keep, option.help)->take_last();
    if (const auto choices = split(option.value, "|"); choices.size() > 1) {
        added->check(CLI::IsMember(std::vector<std::string>(choices.begin(), choices.end())).description(""));
    }
    added->type_name(option.value);
}

void addCommand(CLI::App& app, const Command& command, Invocation& invocation) {
    const auto words = split(command.name, " ");
    CLI::App* owner = &app;
    if (const std::string first(words.front()); words.size() > 1) {
        const auto families =
            app.get_subcommands([&](const CLI::App* known) { return known->get_name() == first; });
        owner = families.empty() ? app.add_subcommand(first)->require_subcommand(1)->fallthrough()
                                 : families.front();
        owner->description(joined({owner->get_description(), std::string(words.back())}, " | "));
    }
    CLI::App& subcommand = *owner->add_subcommand(std::string(words.back()), command.summary);
    for (const auto& option : command.options) {
        addOption(subcommand, option, invocation);
    }
    if (const Operands& operands = command.operands; operands.name != nullptr) {
        subcommand.add_option(operands.name, invocation.operands, operands.help)
            ->expected(operands.least, operands.most)
            ->required(operands.least > 0)
            ->type_name("");
    }
}

/// Nothing is written unless the command succeeds, or has a failure to report.
Exit runIntoFile(const Command& command, const Invocation& invocation, const std::filesystem::path& path) {
    if (isPartOfLibrary(path, invocation.library)) {
        return invocation.fail("--output names the library itself. Choose another file");
    }
    std::ostringstream content;
    const Terminal& terminal = invocation.terminal;
    const Terminal capture{content, terminal.err, terminal.showsProgress, terminal.withQt, terminal.keep};
    const auto format =
        invocation.format || command.prints != Prints::List ? invocation.format : sheetFormatOf(path);
    if (const auto extension = lowered(path.extension().string());
        !format && command.prints == Prints::List && !extension.empty() && extension != ".txt") {
        return invocation.fail(
            fmt::format("{} names no format. End the name in {}, or in .txt for plain text",
                        excerpt(extension), sheetExtensions),
            Exit::Usage);
    }
    if (const auto named = sheetFormatOf(path);
        (named == SheetFormat::Latex || named == SheetFormat::Html) && named != format) {
        invocation.report({Severity::Warning, path.string(), std::nullopt,
                           "what goes into it is not what its name says. Only a list without another "
                           "format's option is written as LaTeX or HTML"});
    }
    const Exit exit = command.run(
        {capture, invocation.library, format, invocation.operands, invocation.options, invocation.command});
    const bool wanted =
        exit == Exit::Done || (exit == Exit::Failed && command.reportsFailure && !content.view().empty());
    const auto written = wanted ? writeAtomically(path, content.view()) : Done();
    return written ? exit : invocation.report(written.error());
}

Exit parseAndRun(const std::vector<std::string>& arguments, const Terminal& terminal,
                 const std::string& version) {
    Invocation invocation{terminal};
    CLI::App app("Browse, check and compare GPU kernel benchmark results.", "kernelscope-cli");
    app.footer(std::string("Exit status: ") + exitStatusHelp);
    app.set_version_flag("--version", "kernelscope-cli " + version);
    app.require_subcommand(0, 1);
    for (const auto& option : {libraryOption, jsonOption, csvOption}) {
        addOption(app, option, invocation);
    }
    const auto commands = allCommands();
    for (const auto& command : commands) {
        addCommand(app, command, invocation);
    }

    auto [command, operands, rest] = sortArguments(arguments, commands);
    std::ranges::reverse(rest); // As CLI11 takes them.
    try {
        app.parse(rest);
    } catch (const CLI::Success& request) {
        return static_cast<Exit>(app.exit(request, terminal.out, terminal.err));
    } catch (const CLI::ParseError& error) {
        return invocation.fail(error.what() + std::string(". See kernelscope-cli --help"), Exit::Usage);
    }
    if (command == nullptr) {
        terminal.err << app.help();
        return Exit::Usage;
    }

    using enum SheetFormat;
    for (const auto& [name, format] :
         {std::pair{"--json", Json}, {"--csv", Csv}, {"--markdown", Markdown}, {"--latex", Latex}}) {
        if (invocation.has(name) && (std::exchange(invocation.format, format) ||
                                     (format != Json && command->prints != Prints::List))) {
            return invocation.fail(
                "--csv and --markdown are for lists, as is --latex, and each goes without --json",
                Exit::Usage);
        }
    }
    const auto library = invocation.option("--library").value_or("");
    invocation.library = library.empty() ? Library::defaultPath() : std::filesystem::path(library);
    invocation.operands = std::move(operands);
    invocation.command = command->name;
    const auto output = command->prints != Prints::Text ? invocation.option("--output") : std::nullopt;
    return output && output != "-" ? runIntoFile(*command, invocation, *output) : command->run(invocation);
}

} // namespace

Exit run(const std::vector<std::string>& arguments, const Terminal& terminal, const std::string& version) {
    const Exit exit = parseAndRun(arguments, terminal, version);
    return terminal.out.flush() ? exit : Invocation{terminal}.fail("the output could not be written");
}

} // namespace ks::cli
