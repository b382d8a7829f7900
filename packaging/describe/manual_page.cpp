#include "models/base/text.h"
#include "packaging/describe/describe.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks::cli {
namespace {

std::string roff(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        const char32_t c = takeCodePoint(text);
        escaped += c == '\\'   ? "\\e"
                   : c == '-'  ? "\\-"
                   : c == '\'' ? "\\(aq"
                   : c == '|'  ? "|\\:" // A long choice may break here.
                   : c > 0x7F  ? fmt::format("\\[u{:04X}]", static_cast<unsigned>(c))
                               : std::string(1, static_cast<char>(c));
    }
    return escaped.starts_with('.') ? "\\&" + escaped : escaped;
}

std::string entry(const Option& option) {
    return fmt::format(".TP\n\\fB{}\\fR{}\n{}.\n", roff(option.name),
                       option.value != nullptr ? " \\fI" + roff(option.value) + "\\fR" : "",
                       roff(option.help));
}

/// Those that come with a way of printing, and are described once.
bool isShared(const Option& option, Prints prints) {
    return std::ranges::any_of(sharedOptions(prints), [&](const Option& shared) {
        return std::string_view(shared.name) == option.name;
    });
}

std::string section(const Command& command) {
    const Operands& operands = command.operands;
    auto usage =
        operands.name != nullptr ? std::string(operands.name) + (operands.most == 1 ? "" : "...") : "";
    usage = operands.least == 0 && !usage.empty() ? '[' + usage + ']' : usage;
    auto text =
        fmt::format(".SS \"{}\"\n{}.\n", roff(joined({command.name, usage}, " ")), roff(command.summary));
    text += command.prints == Prints::List       ? "It takes the options of lists.\n"
            : command.prints == Prints::Document ? "It takes \\fB\\-\\-output\\fR.\n"
                                                 : "";
    if (operands.name != nullptr) {
        text += fmt::format(".TP\n.I {}\n{}.\n", roff(operands.name), roff(operands.help));
    }
    for (const auto& option : command.options) {
        text += isShared(option, command.prints) ? "" : entry(option);
    }
    return text;
}

} // namespace

std::string manualPage(std::span<const Command> commands, std::string_view version) {
    std::string everywhere;
    std::string lists;
    for (const auto& option : sharedOptions(Prints::List)) {
        (isShared(option, Prints::Text) ? everywhere : lists) += entry(option);
    }
    std::string sections;
    for (const auto& command : commands) {
        sections += section(command);
    }
    return fmt::format(R"(.TH KERNELSCOPE\-CLI 1 "" "Kernelscope {}" "User Commands"
.ad l
.nh
.SH NAME
kernelscope\-cli \- browse, check and compare GPU kernel benchmark results without a display
.SH SYNOPSIS
.B kernelscope\-cli
.I COMMAND
.RI [ OPTION ]...
.RI [ OPERAND ]...
.SH DESCRIPTION
Uses the same library as the window, and can do so while the window is open.
Results go to standard output, and messages to standard error.
.SH OPTIONS
{}.TP
.BR \-\-help ", " \-\-version
Show the commands, or one command's options; show the version.
.SS "Options of lists"
{}.SH COMMANDS
{}.SH EXIT STATUS
{}
.SH FILES
.TP
.I ~/.local/share/kernelscope/library.sqlite
The library, unless \fB\-\-library\fR or \fBKERNELSCOPE_LIBRARY\fR names another. It follows \fBXDG_DATA_HOME\fR.
.SH SEE ALSO
.BR kernelscope (1),
.BR kernelscope\-harness (1)
.PP
The search language and the JSON fields are in
.IR /usr/share/doc/kernelscope/docs .
)",
                       version, everywhere, lists, sections, roff(exitStatusHelp));
}

} // namespace ks::cli
