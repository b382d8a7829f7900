// The commands for what the window and the command line both remember: settings and saved searches.
#include "app/cli/commands.h"
#include "models/base/address.h"
#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/catalog/authors.h"
#include "models/library/setting_store.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ks::cli {
namespace {

using namespace field_types;

/// Through a connection of its own, as reading creates no library.
template <class Write>
Exit write(const Invocation& invocation, Write action) {
    auto library = Library::open(invocation.library);
    const auto done = library ? action(*library) : library.error();
    return done ? Exit::Done : invocation.report(done.error());
}

/// The value to keep, checked.
Outcome<std::optional<std::string>> valueFor(const Invocation& invocation, Setting setting,
                                             std::span<const std::string> words) {
    if (setting == Setting::Me) {
        const auto opened = invocation.open();
        if (!opened) {
            return opened.error();
        }
        Entrant me;
        for (const auto& name : words) {
            const auto author = findAuthor(*opened->snapshot, name);
            if (!author) {
                return invocation.fail(author.error());
            }
            me.authors.push_back(*author);
        }
        return me.settingValue();
    }
    const auto address = joined({words.begin(), words.end()}, " ");
    if (setting == Setting::WatchedFolder) {
        std::error_code error;
        const auto folder = std::filesystem::canonical(address, error);
        if (!std::filesystem::is_directory(folder, error)) {
            return invocation.fail(excerpt(address) + " is not a folder");
        }
        return std::optional(folder.string());
    }
    if (const auto fault = addressFault(address)) {
        return invocation.fail(*fault);
    }
    return std::optional(address);
}

Exit settings(const Invocation& invocation) {
    const std::span operands(invocation.operands);
    const auto named = operands.empty() ? std::nullopt : enumNamed<Setting>(settingNames, operands.front());
    const bool reset = invocation.has("--reset");
    if ((!named && (reset || !operands.empty())) || (reset && operands.size() > 1)) {
        return invocation.fail(
            fmt::format("give one of {}, then a value or --reset", fmt::join(settingNames, ", ")),
            Exit::Usage);
    }
    if (reset || operands.size() > 1) {
        const auto value =
            reset ? std::optional<std::string>() : valueFor(invocation, *named, operands.subspan(1));
        const Exit exit =
            value ? write(invocation,
                          [&](Library& library) { return library.settings().change(*named, *value); })
                  : value.error();
        if (exit != Exit::Done) {
            return exit;
        }
    }
    const auto library = invocation.openForReading();
    const auto notebook = library ? library->notebook() : library.error();
    if (!notebook) {
        return invocation.report(notebook.error());
    }
    std::vector<Setting> listed;
    for (const auto name : settingNames) {
        if (!named || name == nameOf(*named)) {
            listed.push_back(enumNamed<Setting>(settingNames, name).value());
        }
    }
    return invocation.print(
        SheetOf("Settings", listed)
            .add("name", "Setting", Text, std::identity())
            .add("value", "Value", Text, [&](Setting setting) { return notebook->setting(setting); })
            .shownAs([&](Setting setting) {
                return replaced(notebook->setting(setting).value_or("not set"), "\n", ", ");
            })
            .done());
}

Exit saveSearch(const Invocation& invocation) {
    const SavedSearch saved{invocation.operands.front(),
                            joined({invocation.operands.begin() + 1, invocation.operands.end()}, " ")};
    const auto opened = invocation.open();
    const auto matches = opened ? invocation.select(*opened, {&saved.query, 1}) : opened.error();
    const Exit exit =
        matches ? write(invocation, [&](Library& library) { return library.settings().saveSearch(saved); })
                : matches.error();
    return exit != Exit::Done
               ? exit
               : invocation.print(fmt::format("Saved {}, which selects {}", saved.name,
                                              counted(std::ssize(matches->runs), "run")),
                                  JsonObject().add("name", saved.name).add("query", saved.query).text());
}

Exit listSearches(const Invocation& invocation) {
    const auto library = invocation.openForReading();
    const auto notebook = library ? library->notebook() : library.error();
    return notebook ? invocation.print(SheetOf("Saved searches", notebook->searches)
                                           .add("name", "Name", Text, &SavedSearch::name)
                                           .add("query", "Query", Text, &SavedSearch::query)
                                           .done("", "No search has been saved."))
                    : invocation.report(notebook.error());
}

Exit deleteSearch(const Invocation& invocation) {
    const std::string& name = invocation.operands.front();
    auto library = invocation.openForReading();
    const auto done = library ? library->settings().deleteSearch(name) : library.error();
    return done ? invocation.print("Deleted " + name, JsonObject().add("name", name).text())
                : invocation.report(done.error());
}

} // namespace

std::vector<Command> settingCommands() {
    return {
        {"search save",
         "Save a query under a name",
         saveSearch,
         {"NAME", "A name, then the query", 2, -1, true}},
        {"search list", "List the saved searches", listSearches, {}, Prints::List},
        {"search delete", "Delete a saved search", deleteSearch, {"NAME", "Its name", 1, 1}},
        {"settings",
         "List the library's settings, or change one",
         settings,
         {"NAME", "A setting, then any new value"},
         Prints::List,
         {{"--reset", nullptr, "Return the setting to its default"}}},
    };
}

} // namespace ks::cli
