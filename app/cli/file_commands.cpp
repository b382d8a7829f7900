// The commands that take records in, or check them.
#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "models/formats/inspection.h"
#include "models/online/catalog_download.h"
#include "models/records/text.h"

#include <algorithm>

namespace ks::cli {
namespace {

std::vector<Input> inputsOf(const Invocation& invocation) {
    std::vector<Input> inputs;
    std::ranges::transform(invocation.operands, std::back_inserter(inputs), Input::argument);
    return inputs;
}

ImportReport importInto(const Invocation& invocation, std::span<const Input> inputs) {
    auto library = Library::open(invocation.library);
    Progress progress(invocation.terminal, "Importing");
    return library ? library->import(inputs, progress.monitor())
                   : ImportReport{.problems = {library.error()}};
}

Exit importFiles(const Invocation& invocation) {
    const auto report = importInto(invocation, inputsOf(invocation));
    const Exit exit = invocation.report(report.problems);
    invocation.print(report.summary(), importJson(report).text());
    return exit;
}

/// It creates no library, so that a failed download leaves nothing behind.
Result<CatalogDownload> download(const Invocation& invocation, double patienceSeconds) {
    std::error_code error;
    const bool exists = std::filesystem::exists(invocation.library, error) || error;
    const auto library = exists ? Library::open(invocation.library) : Library::inMemory();
    const auto notebook = library ? library->notebook() : library.error();
    const auto imports = notebook ? library->imports() : notebook.error();
    if (!imports) {
        return imports.error();
    }
    Progress progress(invocation.terminal, "Downloading");
    return downloadCatalog(
        {invocation.option("--from").value_or(notebook->setting(Setting::CatalogAddress).value_or("")),
         *imports, std::chrono::milliseconds(static_cast<std::int64_t>(patienceSeconds * 1000))},
        progress.monitor());
}

Exit update(const Invocation& invocation) {
    const auto patience = parseNumber(invocation.option("--timeout").value_or("30"));
    if (!patience || *patience <= 0 || *patience > 86'400) {
        return invocation.fail("--timeout takes seconds, above 0 and up to a day", Exit::Usage);
    }
    const auto catalog = download(invocation, *patience);
    const bool isNew = catalog && catalog->outcome == CatalogDownload::Outcome::Downloaded;
    const auto report = isNew     ? importInto(invocation, {&catalog->input, 1})
                        : catalog ? ImportReport()
                                  : ImportReport{.problems = {catalog.error()}};
    const Exit exit = invocation.report(report.problems);
    if (catalog || invocation.wantsJson()) {
        const auto name = catalog ? std::optional(catalog->input.name) : std::nullopt;
        invocation.print(name.value_or("") + ": " + (isNew ? report.summary() : "the library is up to date"),
                         importJson(report).add("export", name).add("upToDate", catalog && !isNew).text());
    }
    return exit;
}

Exit digestFiles(const Invocation& invocation) {
    using enum FieldType;
    const auto inspection = inspect(inputsOf(invocation), Severity::Warning);
    const Exit printed = invocation.print(SheetOf("Digests", inspection.manifests)
                                              .add("file", "", Text, &FoundManifest::file)
                                              .add("", "Digest", Text, &FoundManifest::digest)
                                              .add("kind", "Kind", Text, &FoundManifest::kind)
                                              .add("name", "Name", Text, &FoundManifest::name)
                                              .add("digest", "", Hash, &FoundManifest::digest)
                                              .add("", "File", Text, &FoundManifest::file)
                                              .done());
    return std::max(printed, invocation.report(inspection.problems));
}

Exit validateFiles(const Invocation& invocation) {
    const auto inspection = inspect(inputsOf(invocation), Severity::Error);
    const Exit exit = invocation.report(inspection.problems);
    const auto errors = std::ranges::count(inspection.problems, Severity::Error, &Problem::severity);
    invocation.print(errors == 0 ? "Valid: " + counted(std::ssize(inspection.manifests), "manifest")
                                 : "Not valid: " + counted(errors, "error"),
                     validationJson(errors == 0, inspection.problems));
    return exit;
}

} // namespace

std::vector<Command> fileCommands() {
    return {
        {"import",
         "Add catalog exports, run pages, bundles, manifests, leaderboard replies, traces and notes",
         importFiles, pathOperands},
        {"update",
         "Download the newest catalog, check it and import it",
         update,
         {},
         Prints::Text,
         {{"--from", "ADDRESS", "Of latest.json (default: the setting catalog-address)"},
          {"--timeout", "SECONDS", "How long the server may stay silent (default: 30)"}}},
        {"digest", "Print the digest of each manifest in files", digestFiles, pathOperands, Prints::List},
        {"validate", "Check files strictly, without importing them", validateFiles, pathOperands},
    };
}

} // namespace ks::cli
