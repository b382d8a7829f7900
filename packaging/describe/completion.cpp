#include "models/base/text.h"
#include "packaging/describe/describe.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace ks::cli {
namespace {

struct Word {
    std::string text;
    std::string help;
};

/// What may follow the start of a command: nothing yet, `note`, or `note add`.
struct Place {
    std::vector<Word> words;
    std::vector<Option> options = sharedOptions(Prints::Text);
    bool takesFiles = false;
};

bool namesFile(const char* name) {
    return name != nullptr && (contains(name, "FILE") || contains(name, "PATH") || contains(name, "DIR"));
}

std::string choicesOf(const Option& option) {
    return contains(option.value, "|") ? replaced(option.value, "|", " ") : "";
}

std::map<std::string, Place> placesOf(std::span<const Command> commands) {
    std::map<std::string, Place> places;
    for (const auto& command : commands) {
        const auto words = split(command.name, " ");
        const std::string first(words.front());
        if (words.size() > 1) {
            places[first].words.push_back({std::string(words.back()), command.summary});
        }
        if (auto& top = places[""].words; std::ranges::count(top, first, &Word::text) == 0) {
            top.push_back({first, words.size() > 1 ? "Has commands of its own" : command.summary});
        }
        places[command.name].options = command.options;
        places[command.name].takesFiles = namesFile(command.operands.name);
    }
    return places;
}

std::string shellText(std::string_view text) {
    return '\'' + replaced(text, "'", "'\\''") + '\'';
}

/// A loop, the same in both shells, that finds the command among `words` and counts those up to its end.
std::string commandFinder(const std::map<std::string, Place>& places, std::string_view words) {
    std::vector<std::string> names;
    names.reserve(places.size());
    for (const auto& [name, place] : places) {
        names.push_back(name.empty() ? "" : shellText(name));
    }
    return fmt::format(R"(    local word last= command= seen=0 taken=0
    for word in {}; do
        seen=$((seen + 1))
        [[ $word != '=' ]] || continue
        if [[ $word != -* && $last != --library ]]; then
            case ${{command:+$command }}$word in
                {})
                    command=${{command:+$command }}$word taken=$seen ;;
                *) break ;;
            esac
        fi
        last=$word
    done
)",
                       words, joined(names, "|"));
}

} // namespace

std::string bashCompletion(std::span<const Command> commands) {
    const auto places = placesOf(commands);
    std::string branches;
    for (const auto& [name, place] : places) {
        std::vector<std::string> words;
        std::ranges::transform(place.words, std::back_inserter(words), &Word::text);
        std::vector<std::string> options{"--help"};
        std::string values;
        for (const auto& option : place.options) {
            options.emplace_back(option.name);
            if (option.value != nullptr) {
                values += fmt::format("                {}) offers={} options= files={} ;;\n", option.name,
                                      shellText(choicesOf(option)), namesFile(option.value));
            }
        }
        branches += fmt::format("        {})\n            offers={} options={} files={}\n"
                                "            case $previous in\n{}            esac ;;\n",
                                shellText(name), shellText(joined(words, " ")),
                                shellText(joined(options, " ")), place.takesFiles, values);
    }
    return fmt::format(R"(# Made from the table of commands when kernelscope-cli was built.
_kernelscope_cli() {{
{}    local current=$2 previous=$3 offers options files
    [[ $previous != = ]] || previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    case $command in
{}    esac
    [[ $current != -* ]] || offers=$options files=false
    mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$current")
    if $files; then compopt -o default; fi
}}
complete -F _kernelscope_cli kernelscope-cli
)",
                       commandFinder(places, R"("${COMP_WORDS[@]:1:COMP_CWORD-1}")"), branches);
}

std::string zshCompletion(std::span<const Command> commands) {
    const auto places = placesOf(commands);
    const auto escaped = [](std::string_view text) {
        return replaced(replaced(replaced(text, "[", "\\["), "]", "\\]"), ":", "\\:");
    };
    std::string branches;
    for (const auto& [name, place] : places) {
        std::vector<std::string> specifications{shellText("--help[Show the help]")};
        for (const auto& option : place.options) {
            const auto value = option.value == nullptr ? ""
                               : namesFile(option.value)
                                   ? fmt::format(":{}:_files", option.value)
                                   : fmt::format(":{}:({})", escaped(option.value), choicesOf(option));
            specifications.push_back(
                shellText(fmt::format("{}{}{}[{}]{}", option.repeats ? "*" : "", option.name,
                                      value.empty()           ? ""
                                      : option.name[1] == '-' ? "="
                                                              : "+",
                                      escaped(option.help), value)));
        }
        std::vector<std::string> words;
        std::ranges::transform(place.words, std::back_inserter(words), [&](const Word& word) {
            return fmt::format("{}\\:\"{}\"", word.text, escaped(word.help));
        });
        specifications.push_back(shellText(!words.empty()     ? "*:command:((" + joined(words, " ") + "))"
                                           : place.takesFiles ? "*:file:_files"
                                                              : "*:operand: "));
        branches += fmt::format("        {}) _arguments \\\n            {} ;;\n", shellText(name),
                                joined(specifications, " \\\n            "));
    }
    return fmt::format(R"(#compdef kernelscope-cli
# Made from the table of commands when kernelscope-cli was built.
{}    shift $taken words
    CURRENT=$((CURRENT - taken))
    case $command in
{}    esac
)",
                       commandFinder(places, "${words[2,CURRENT-1]}"), branches);
}

} // namespace ks::cli
