// The commands that take records in, or check them.
#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "models/base/text.h"
#include "models/formats/inspection.h"
#include "models/formats/registry.h"
#include "models/formats/tools/tables.h"

#include <algorithm>

namespace ks::cli {
namespace {

std::optional<std::string> given(const Invocation& invocation, const char* option) {
    const std::string text(trimmed(invocation.option(option).value_or("")));
    return text.empty() ? std::nullopt : std::optional(text);
}

std::vector<Input> inputsOf(const Invocation& invocation) {
    std::vector<Input> inputs;
    for (const auto& operand : invocation.operands) {
        Input& input = inputs.emplace_back(inputFor(invocation, operand));
        input.evenIfRemoved = invocation.has("--again");
        input.operation = given(invocation, "--operation");
    }
    return inputs;
}

/// Runs `Action` unless --format names none.
template <Exit (*Action)(const Invocation&)>
Exit withKnownFormat(const Invocation& invocation) {
    const auto name = invocation.option("--format");
    const auto format = name ? findFormat(*name) : nullptr;
    return format ? Action(invocation) : invocation.fail(format.error(), Exit::Usage);
}

Exit listFormats(const Invocation& invocation) {
    std::vector formats(allFormats().begin(), allFormats().end());
    std::ranges::sort(formats, {}, &Format::name);
    return invocation.print(SheetOf("Formats", formats)
                                .add("name", "Name", FieldType::Text, &Format::name)
                                .add("description", "What it is", FieldType::Text, &Format::summary)
                                .done("A file's format is told from its content, unless --format names one. "
                                      "Any may be packed with gzip, zstd, xz or bzip2."));
}

Exit importFiles(const Invocation& invocation) {
    const auto report = invocation.import(inputsOf(invocation));
    const Exit exit = invocation.report(report.problems);
    invocation.print(report.summary(), importJson(report).text());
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

std::vector<Option> readingOptions() {
    return {
        {"--format", "NAME", "Read only this format, as formats lists it"},
        {"--gpu", "NAME", "The GPU of trials that name none"},
        {"--axes", "A,B", "Of a table: the columns that tell its cases apart"},
        {"--values", "C,D", "Of a table: those of times or throughputs (default: all others with a unit)"},
        {"--unit", "UNIT", "Of a table: such as ms or GB/s, where a heading has none"}};
}

Input inputFor(const Invocation& invocation, const std::string& operand) {
    Input input = Input::argument(operand);
    input.format = invocation.option("--format");
    input.gpu = given(invocation, "--gpu");
    const auto columns = [&](const char* option) {
        return cellsOf(given(invocation, option).value_or(""), ',');
    };
    if (TableLayout layout{columns("--axes"), columns("--values"), given(invocation, "--unit")};
        layout != TableLayout()) {
        input.table = std::move(layout);
    }
    return input;
}

std::vector<Command> fileCommands() {
    const std::vector reading{readingOptions().front()};
    auto importing = readingOptions();
    importing.insert(importing.end(), {{"--operation", "NAME",
                                        "Link the trials to this operation, or for KernelBench a level"},
                                       {"--again", nullptr, "Bring back trials that you removed"}});
    return {
        {"import",
         "Add catalog exports, run pages, bundles, leaderboard replies, notes, and the results of any tool",
         withKnownFormat<importFiles>, pathOperands, Prints::Text, importing},
        {"update",
         "Download the newest catalog, check it and import it",
         runWithQt,
         {},
         Prints::Text,
         {{"--from", "ADDRESS", "Of latest.json (default: the setting catalog-address)"},
          {"--timeout", "SECONDS", "How long the server may stay silent (default: 30)"}}},
        {"digest", "Print the digest of each manifest in files", withKnownFormat<digestFiles>, pathOperands,
         Prints::List, reading},
        {"validate", "Check files strictly, without importing them", withKnownFormat<validateFiles>,
         pathOperands, Prints::Text, reading},
        {"formats", "List the formats that can be read", listFormats, {}, Prints::List},
    };
}

} // namespace ks::cli
