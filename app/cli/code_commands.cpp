// The command that reads a run's published source.
#include "app/cli/code_commands.h"

#include "app/cli/trial_commands.h"
#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/library/catalog_store.h"
#include "models/reports/code_text.h"
#include "models/reports/trial_comparison_text.h"

#include <fmt/format.h>

namespace ks::cli {
namespace {

/// It has a saved file.
Outcome<RunCode> codeOf(const Invocation& invocation, Opened& opened, const Run& run,
                        const CodeDownloader& download) {
    const auto manifests = opened.library.catalog().manifestsOf(run);
    auto code = manifests ? opened.library.code().codeOf(*manifests) : manifests.error();
    if (!code) {
        return invocation.report(code.error());
    }
    const auto links = code->links.empty() ? "" : "See " + joined(code->links, " and ");
    if (!code->file) {
        return invocation.fail(joined({noCodeText(run), links}, " "));
    }
    if (!code->saved && !download) {
        return invocation.fail(joined(
            {fmt::format("the source of {} has not been downloaded. Add --download.", run.digest().brief()),
             links},
            " "));
    }
    if (!code->saved) {
        auto saved = download(opened.notebook, *code);
        if (const auto kept = saved ? opened.library.code().keep(*saved) : saved.error(); !kept) {
            return invocation.report(kept.error());
        }
        code->saved = std::move(*saved);
    }
    return std::move(*code);
}

/// Byte for byte, but for control characters that could steer a terminal.
void printCode(const Invocation& invocation, std::string_view content) {
    if (invocation.option("--output").value_or("-") != "-") {
        invocation.out() << content;
        return;
    }
    while (!content.empty()) {
        const auto plain = std::min(content.find_first_of("\t\r\n"), content.size());
        const auto spacing = content.substr(plain, 1);
        // A carriage return alone would let one line hide another.
        const bool hides = spacing == "\r" && !content.substr(plain).starts_with("\r\n");
        invocation.out() << printable(content.substr(0, plain))
                         << (hides ? printable(spacing) : std::string(spacing));
        content.remove_prefix(plain + spacing.size());
    }
}

Exit printDiff(const Invocation& invocation, const TrialDiff& diff) {
    std::vector<JsonObject> lines;
    for (const auto& line : diff.lines) {
        if (invocation.wantsJson()) {
            lines.push_back(JsonObject()
                                .add("kind", nameOf(line.kind))
                                .add("line", line.number > 0 ? std::optional(line.number) : std::nullopt)
                                .add("text", line.text));
        } else {
            invocation.out() << lineText(line) << '\n';
        }
    }
    return invocation.print(changeText(diff), jsonOf(lines));
}

} // namespace

Exit printSource(const Invocation& invocation, const CodeDownloader& download) {
    const auto trialNumber = invocation.option("--trial");
    if (trialNumber && invocation.operands.size() > 1) {
        return invocation.fail("give a second run or --trial, but not both", Exit::Usage);
    }
    auto opened = invocation.open();
    const auto runs = opened ? invocation.findRuns(*opened, invocation.operands) : opened.error();
    const auto trials = !runs         ? runs.error()
                        : trialNumber ? findTrials(invocation, opened->library, {&*trialNumber, 1})
                                      : std::vector<TrialPtr>();
    if (!trials) {
        return trials.error();
    }
    if (trialNumber && trials->front()->sources.empty()) {
        return invocation.fail(
            fmt::format("trial {} has no source. See kernelscope-cli trial-attach", trials->front()->id));
    }
    std::vector<RunCode> codes;
    for (const Run* run : *runs) {
        auto code = codeOf(invocation, *opened, *run, download);
        if (!code) {
            return code.error();
        }
        invocation.terminal.err << printable(fmt::format("{}: {}", run->digest().brief(),
                                                         codeTerms(*run, code->saved)))
                                << '\n';
        codes.push_back(std::move(*code));
    }
    const RunCode& first = codes.front();
    const auto file = sourceFileOf(*first.file, *first.saved);
    if (trialNumber || codes.size() > 1) {
        return printDiff(invocation,
                         trialNumber
                             ? diffAgainst(file, trials->front()->sources)
                             : diffOf({file}, {sourceFileOf(*codes.back().file, *codes.back().saved)}));
    }
    if (!invocation.wantsJson()) {
        printCode(invocation, file.content);
        return Exit::Done;
    }
    return invocation.print("", JsonObject()
                                    .add("run", runs->front()->digest())
                                    .add("fileName", first.file->location)
                                    .add("contentDigest", first.file->digest)
                                    .add("license", first.saved->license)
                                    .add("terms", codeTerms(*runs->front(), first.saved))
                                    .add("links", first.links)
                                    .add("content", file.content)
                                    .text());
}

std::vector<Command> codeCommands() {
    const auto run = [](const Invocation& invocation) {
        return invocation.has("--download") ? runWithQt(invocation) : printSource(invocation);
    };
    return {{"source",
             "Print a run's published source, or what differs in a second run's",
             run,
             {"RUN", runHelp, 1, 2},
             Prints::Document,
             {{"--download", nullptr, "Download what the library lacks, check it and keep it"},
              {"--trial", "ID", "Print what differs in this trial's source"},
              {"--from", "ADDRESS", "KernelIndex's site (default: the setting site-address)"},
              {"--timeout", "SECONDS", "How long the server may stay silent (default: 30)"}}}};
}

} // namespace ks::cli
