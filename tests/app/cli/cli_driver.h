#pragma once

#include "app/cli/command_line.h"
#include "app/cli/invocation.h"
#include "app/online/online_commands.h"
#include "tests/support/fixtures.h"

#include <gmock/gmock.h>

#include <sstream>

namespace ks::test {

inline cli::Exit withoutCharts(const cli::Invocation& invocation) {
    return invocation.command.starts_with("chart") ? invocation.fail("no charts here")
                                                   : cli::runOnline(invocation);
}

/// The command line, on a library of its own.
class CliDriver {
public:
    int run(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"--library", library});
        std::ostringstream toOut;
        std::ostringstream toErr;
        const auto exit = cli::run(arguments, {toOut, toErr, false, withoutCharts, {}, width}, "9.9");
        out = toOut.str();
        err = toErr.str();
        return static_cast<int>(exit);
    }

    Json json(std::vector<std::string> arguments, int exit = 0) {
        arguments.emplace_back("--json");
        EXPECT_EQ(run(arguments), exit) << err;
        return Json::parse(out);
    }

    /// One field of each row of a list.
    Json column(const std::vector<std::string>& arguments, const char* field) {
        Json values = Json::array();
        for (const auto& row : json(arguments)) {
            values.push_back(row.at(field));
        }
        return values;
    }

    Json import(const std::string& content) { return json({"import", folder.write("input", content)}); }

    /// Scripts may rely on these fields; more may stand beside them.
    static void expectFields(const Json& actual, const Json& expected) {
        for (const auto& field : expected.items()) {
            EXPECT_EQ(actual.at(field.key()), field.value()) << field.key();
        }
    }

    TempFolder folder;
    std::string library = folder.path("new/library");
    std::optional<std::size_t> width; ///< Of its terminal.
    std::string out;
    std::string err;
};

} // namespace ks::test
