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

std::string alignedText(const Sheet& sheet) {
    std::vector<TextTable::Column> columns;
    for (const auto& column : sheet.columns) {
        if (!column.heading.empty()) {
            columns.push_back(
                {column.heading, column.numeric() ? TextTable::Align::Right : TextTable::Align::Left});
        }
    }
    TextTable table(columns);
    for (const auto item : sheet.items) {
        std::vector<std::string> cells;
        for (const auto& column : sheet.columns) {
            if (!column.heading.empty()) {
                cells.push_back(column.shown(item));
            }
        }
        table.add(cells);
    }
    return table.text();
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
            std::vector<std::string> names;
            std::ranges::transform(sheet.columns, std::back_inserter(names), &SheetColumn::name);
            return fail("--sort takes a heading, or one of " + joined(names, ", "), Exit::Usage);
        }
        sheet.sortBy(*column, descending);
    }
    out() << (format ? sheetText(sheet, *format) : alignedText(sheet)) << std::flush;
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
