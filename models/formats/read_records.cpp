#include "models/formats/read_records.h"

#include "models/formats/html_text.h"
#include "models/formats/record_reader.h"
#include "models/formats/run_page.h"
#include "models/records/text.h"

#include <algorithm>

namespace ks {
namespace {

/// Whether a line is the key of a manifest or bundle in YAML.
bool isYamlKey(std::string_view line) {
    line = trimmed(line);
    line.remove_prefix(std::min(line.size(), line.find_first_not_of("-[{ \"'")));
    const auto key = line.substr(0, line.find_first_of(":\"'"));
    const auto colon = line.find(':');
    if (colon == std::string_view::npos || colon > key.size() + 1) {
        return false;
    }
    if (key == "apiVersion" || key == "kind") {
        return true;
    }
    // These could also begin a title, but that would go on in words.
    constexpr std::array<std::string_view, 11> keys{
        "metadata", "spec",       "run",       "protocol",        "environment", "manifest",
        "projects", "operations", "workloads", "implementations", "runs"};
    return std::ranges::count(keys, key) > 0 &&
           contains("[", trimmedStart(line.substr(colon + 1)).substr(0, 1));
}

/// The line on which YAML starts, or nothing if JSON comes first. Prose above it is left out.
std::optional<std::int64_t> startOfYaml(std::string_view head) {
    std::int64_t start = 1;
    std::int64_t number = 0;
    bool inBlock = false;
    for (const auto line : split(head, "\n")) {
        ++number;
        const auto content = trimmed(line);
        if (startsJson(line)) {
            return std::nullopt;
        }
        if (isYamlKey(line) && !line.ends_with(',') && !(line.starts_with(' ') && content.starts_with('"'))) {
            return inBlock && content.size() < line.size() ? start : std::max(start, number);
        }
        if (content.empty() || content.starts_with('#')) {
            continue;
        }
        // An indented key belongs to the block above it.
        inBlock = content.ends_with(':') || content.size() < line.size() || content.starts_with('-');
        if (!inBlock || isFence(line)) {
            start = number + 1;
        }
    }
    return std::nullopt;
}

bool isHtml(std::string_view head) {
    const auto start = lowered(trimmedStart(head.substr(0, 2048)));
    return start.starts_with('<') &&
           (contains(start, "<html") || contains(start, "<!doctype html") || contains(start, "<div"));
}

/// Returns false if the text is of another kind.
bool readText(TextLines& lines, bool discovered, RecordSink& sink, ProblemLog& log, ReadReport& report) {
    const auto head = lines.head();
    if (head.substr(0, 512).find('\0') != std::string_view::npos) {
        return false;
    }
    if (isHtml(head)) {
        const auto text = textOfHtml(lines.rest());
        readRunPages(text, false, sink, log);
        return isRunPage(text);
    }
    if (isRunPage(head)) {
        readRunPages(lines.rest(), true, sink, log);
        return true;
    }
    const bool namesTheFormat = contains(head, "kernelindex.dev/");
    RecordReader reader(sink, log);
    if (const auto start = startOfYaml(head)) {
        readYamlDocuments(lines, *start, reader);
    } else {
        readJsonDocuments(lines, reader);
    }
    reader.finish();
    report.skipped = reader.skipped();
    return reader.sawRecord() || (reader.sawSyntaxError() && (namesTheFormat || !discovered));
}

ReadReport refusal(ReadOutcome outcome, const Input& input, std::string message,
                   std::optional<std::int64_t> line = {}) {
    return {.outcome = outcome,
            .rejected = 1,
            .problems = {{Severity::Error, input.name, line, std::move(message)}}};
}

} // namespace

ReadReport readRecords(const Input& input, RecordSink& sink, Severity unknownFields, const Monitor& monitor) {
    try {
        ReadReport report;
        ProblemLog log(input.name, unknownFields);
        TextLines lines(input, monitor);
        const bool isEmpty = trimmed(lines.head()).empty();
        if (!readText(lines, input.discovered, sink, log, report)) {
            if (input.discovered) {
                return {.outcome = ReadOutcome::OtherKind, .skipped = 1};
            }
            return refusal(ReadOutcome::OtherKind, input,
                           std::string(isEmpty ? "it is empty" : "it holds no KernelIndex records") +
                               ". Kernelscope reads catalog exports, run pages, run bundles, run replies, "
                               "manifests and submission bundles");
        }
        if (const auto line = lines.firstLegacyLine()) {
            log.warn(
                line,
                "this text is not UTF-8 and was read as Windows-1252. If names look wrong, save it as UTF-8");
        }
        report.rejected = log.refused();
        report.problems = log.take();
        return report;
    } catch (const UnreadableInput& error) {
        return refusal(ReadOutcome::Unreadable, input, error.what(), error.line);
    } catch (const Cancelled&) {
        return {.outcome = ReadOutcome::Cancelled};
    }
}

} // namespace ks
