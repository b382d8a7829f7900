// The commands about the library as a whole.
#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "models/base/text.h"
#include "models/library/catalog_store.h"
#include "models/reports/sheets/library_sheets.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks::cli {
namespace {

Outcome<ImportEntry> importNumbered(const Invocation& invocation, std::span<const ImportEntry> imports,
                                    const std::string& number) {
    const auto found = std::ranges::find(imports, parseInteger(number).value_or(0), &ImportEntry::id);
    if (found == imports.end()) {
        return invocation.fail(
            fmt::format("the library has no import number {}. See kernelscope-cli imports", excerpt(number)));
    }
    return *found;
}

Exit listImports(const Invocation& invocation) {
    const auto library = invocation.openForReading();
    const auto imports = library ? library->catalog().imports() : library.error();
    return imports ? invocation.print(importsSheet(*imports)) : invocation.report(imports.error());
}

Exit listChanges(const Invocation& invocation) {
    const auto opened = invocation.open();
    const auto matches = opened ? invocation.select(*opened, invocation.operands) : opened.error();
    if (!matches) {
        return matches.error();
    }
    const auto imports = opened->library.catalog().imports();
    if (!imports) {
        return invocation.report(imports.error());
    }
    const auto number = invocation.option("--since");
    const auto first = number             ? importNumbered(invocation, *imports, *number)
                       : imports->empty() ? ImportEntry()
                                          : batchStarts(*imports).back();
    if (!first) {
        return first.error();
    }
    const auto before = opened->library.catalog().snapshotBefore(first->id);
    if (!before) {
        return invocation.report(before.error());
    }
    return invocation.print(
        changesSheet(selectedChanges(**before, *matches, opened->scope(), invocation.rankBy()), *first,
                     invocation.rankBy()));
}

Exit removeImport(const Invocation& invocation) {
    auto library = invocation.openForReading();
    const auto imports = library ? library->catalog().imports() : library.error();
    const auto entry = imports ? importNumbered(invocation, *imports, invocation.operands.front())
                               : invocation.report(imports.error());
    if (!entry) {
        return entry.error();
    }
    const auto removed = library->catalog().removeImport(entry->id);
    if (!removed) {
        return invocation.report(removed.error());
    }
    return invocation.print(fmt::format("Removed {} and {}", entry->file, counted(*removed, "run")),
                            JsonObject().add("id", entry->id).add("runsRemoved", *removed).text());
}

Exit backUp(const Invocation& invocation) {
    std::error_code unknown;
    if (!std::filesystem::exists(invocation.library, unknown)) {
        return invocation.fail("there is no library at " + invocation.library.string());
    }
    const std::string& file = invocation.operands.front();
    const auto library = Library::open(invocation.library);
    const auto done = library ? library->backUp(file) : library.error();
    return done ? invocation.print("Backed up to " + file, JsonObject().add("file", file).text())
                : invocation.report(done.error());
}

Exit verifyLibrary(const Invocation& invocation) {
    const auto library = invocation.openForReading();
    const auto result = library ? library->catalog().verify() : library.error();
    if (!result) {
        return invocation.report(result.error());
    }
    for (const auto& digest : result->failed) {
        invocation.fail("the stored manifest " + digest.text() +
                        " no longer has that digest. Import its file again to mend it");
    }
    const auto serving = result->servingChecked > 0 ? fmt::format(", and {} of serving results",
                                                                  groupedDigits(result->servingChecked))
                                                    : "";
    invocation.print(fmt::format("Hashed {} again{}: {} failed", counted(result->checked, "manifest"),
                                 serving, result->failed.size()),
                     verificationJson(*result));
    return result->failed.empty() ? Exit::Done : Exit::Failed;
}

} // namespace

std::vector<Command> libraryCommands() {
    return {
        {"changes",
         "List what the last import changed",
         listChanges,
         queryOperands,
         Prints::List,
         {{"--since", "NUMBER", "Go back to just before this import"}, byOption, savedOption}},
        {"imports", "List what was imported", listImports, {}, Prints::List},
        {"remove",
         "Remove an import, and the records that no other brought",
         removeImport,
         {"NUMBER", "As imports lists it", 1, 1}},
        {"backup", "Copy the library, even while it is in use", backUp, {"FILE", "The copy", 1, 1}},
        {"verify", "Hash every manifest in the library again", verifyLibrary},
    };
}

} // namespace ks::cli
