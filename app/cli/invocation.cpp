#include "app/cli/invocation.h"

#include "app/cli/text_table.h"
#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/library/catalog_store.h"
#include "models/search/group_name.h"
#include "models/search/run_name.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks::cli {
namespace {

TextTable tableOf(const Sheet& sheet) {
    using enum TextTable::Align;
    const auto shown = headedColumns(sheet);
    std::vector<TextTable::Column> columns(shown.size());
    std::ranges::transform(shown, columns.begin(), [](const SheetColumn& column) {
        return TextTable::Column{column.heading, column.numeric()                 ? Right
                                                 : column.type == FieldType::Text ? Left
                                                                                  : Whole};
    });
    TextTable table(columns);
    std::vector<std::string> cells(shown.size());
    for (const auto item : sheet.items) {
        std::ranges::transform(shown, cells.begin(),
                               [item](const SheetColumn& column) { return column.shown(item); });
        table.add(cells);
    }
    return table;
}

std::string columnChoice(const Sheet& sheet) {
    std::vector<std::string> names;
    std::ranges::transform(sheet.columns, std::back_inserter(names), &SheetColumn::name);
    return "a heading, or one of " + joined(names, ", ");
}

/// Those that `names` lists, each with both a name and a heading. Empty if one is not there.
std::vector<SheetColumn> chosenColumns(const Sheet& sheet, std::string_view names, bool forPeople) {
    std::vector<SheetColumn> columns;
    for (const auto name : split(names, ",")) {
        // Where a figure has a column for scripts and another for people, each gets its own.
        const auto headed = std::ranges::find(sheet.columns, lowered(trimmed(name)),
                                              [](const SheetColumn& one) { return lowered(one.heading); });
        const auto* found = forPeople && !name.empty() && headed != sheet.columns.end()
                                ? &*headed
                                : sheet.find(trimmed(name));
        if (found == nullptr) {
            return {};
        }
        SheetColumn& column = columns.emplace_back(*found);
        column.name = column.name.empty() ? column.heading : column.name;
        column.heading = column.heading.empty() ? column.name : column.heading;
    }
    return columns;
}

} // namespace

std::optional<std::string> Invocation::option(std::string_view name) const {
    const auto found = options.find(name);
    return found != options.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<std::string> Invocation::values(std::string_view name) const {
    std::vector<std::string> all;
    for (const auto& [option, value] : options) {
        if (option == name) {
            all.push_back(value);
        }
    }
    return all;
}

Exit Invocation::fail(std::string_view message, Exit exit) const {
    terminal.err << "error: " << printable(message) << '\n';
    return exit;
}

Exit Invocation::report(std::span<const Problem> problems) const {
    Exit exit = Exit::Done;
    for (const auto& problem : problems) {
        const auto line = problem.line ? fmt::format(":{}", *problem.line) : "";
        terminal.err << printable(
                            joined({problem.file + line, nameOf(problem.severity), problem.message}, ": "))
                     << '\n';
        exit = problem.severity == Severity::Error ? Exit::Failed : exit;
    }
    return exit;
}

Exit Invocation::print(Sheet sheet) const {
    if (const auto order = option("--sort")) {
        const bool descending = order->starts_with('-');
        const auto* column = sheet.find(order->substr(descending ? 1 : 0));
        if (column == nullptr) {
            return fail("--sort takes " + columnChoice(sheet), Exit::Usage);
        }
        sheet.sortBy(*column, descending);
    }
    if (const auto names = option("--columns")) {
        auto columns = chosenColumns(sheet, *names, format != SheetFormat::Csv && !wantsJson());
        if (columns.empty()) {
            return fail("each of --columns is " + columnChoice(sheet), Exit::Usage);
        }
        sheet.columns = std::move(columns);
    }
    const auto [text, leftOut] =
        format ? TextTable::Fitted{sheetText(sheet, *format)} : tableOf(sheet).cut(terminal.width);
    out() << text << std::flush;
    if (!leftOut.empty()) {
        terminal.err << "No room for " << printable(joined(leftOut, ", ")) << ". A pipe gets all columns.\n";
    }
    if (const auto& remark = sheet.items.empty() ? sheet.emptyText : sheet.note; !format && !remark.empty()) {
        terminal.err << printable(remark) << '\n';
    }
    return Exit::Done;
}

Exit Invocation::print(std::string_view text, std::string_view json) const {
    out() << (wantsJson() ? spacedJson(json) : printable(text)) << '\n';
    return Exit::Done;
}

Result<Library> Invocation::openForReading() const {
    std::error_code error;
    if (std::filesystem::exists(library, error) || error) {
        return Library::open(library);
    }
    report({Severity::Warning, library.string(), std::nullopt,
            "there is no library here yet. Start with: kernelscope-cli update, or import FILE"});
    return Library::inMemory();
}

ImportReport Invocation::import(std::span<const Input> inputs) const {
    auto opened = Library::open(library);
    Progress progress(terminal, "Importing");
    return opened ? opened->import(inputs, progress.monitor()) : ImportReport{.problems = {opened.error()}};
}

Outcome<Opened> Invocation::open() const {
    auto opened = openForReading();
    auto snapshot = opened ? opened->catalog().snapshot() : opened.error();
    auto notebook = snapshot ? opened->notebook() : snapshot.error();
    if (!notebook) {
        return report(notebook.error());
    }
    if (terminal.keep) {
        terminal.keep(*snapshot);
    }
    return Opened{std::move(*opened), std::move(*snapshot), std::move(*notebook)};
}

Outcome<Matches> Invocation::select(const Opened& opened, std::span<const std::string> terms) const {
    auto text = joined({terms.begin(), terms.end()}, " ");
    if (const auto name = option("--saved")) {
        const auto saved = std::ranges::find(opened.notebook.searches, *name, &SavedSearch::name);
        if (saved == opened.notebook.searches.end()) {
            return fail(
                fmt::format("no saved search is called {}. See kernelscope-cli search list", excerpt(*name)));
        }
        text = saved->query + ' ' + text;
    }
    auto matches = search(text, opened.scope());
    if (!matches) {
        const QueryError& error = matches.error();
        return fail(
            fmt::format("in {}: {}", text.substr(error.begin, error.end - error.begin), error.message),
            Exit::Usage);
    }
    return std::move(*matches);
}

Outcome<std::vector<const Run*>> Invocation::findRuns(const Opened& opened,
                                                      std::span<const std::string> names) const {
    std::vector<const Run*> runs;
    for (const auto& name : names) {
        const auto run = findRun(*opened.snapshot, name);
        if (!run) {
            return fail(run.error());
        }
        runs.push_back(*run);
    }
    return runs;
}

Outcome<const Group*> Invocation::findGroup(const Opened& opened, std::span<const std::string> words) const {
    const auto groups = findGroups(joined({words.begin(), words.end()}, " "), opened.scope());
    if (!groups) {
        return fail(groups.error());
    }
    if (groups->size() == 1) {
        return groups->front();
    }
    fail(fmt::format("that names {}. Give the key of one, such as:", counted(std::ssize(*groups), "group")));
    for (const Group* group : std::span(*groups).first(std::min<std::size_t>(groups->size(), 10))) {
        terminal.err << "  " << group->hash.brief() << "  " << printable(group->label()) << '\n';
    }
    return Exit::Failed;
}

Progress::~Progress() {
    if (shownPercent_) {
        terminal_.err << '\r' << std::string(verb_.size() + 5, ' ') << '\r';
    }
}

Monitor Progress::monitor() {
    return {.progress = [this](double fraction) {
        const int percent = static_cast<int>(fraction * 100);
        if (terminal_.showsProgress && std::exchange(shownPercent_, percent) != percent) {
            terminal_.err << '\r' << verb_ << ' ' << percent << '%' << std::flush;
        }
    }};
}

} // namespace ks::cli
