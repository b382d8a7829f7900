#include "models/formats/read_records.h"

#include "models/formats/html_text.h"
#include "models/formats/record_reader.h"
#include "models/formats/run_page.h"
#include "models/records/text.h"

#include "models/formats/trial_sink.h"
#include <algorithm>

namespace ks {
namespace {

/// The key of a line such as `- key: value`, and its value.
std::optional<std::pair<std::string_view, std::string_view>> yamlEntry(std::string_view line) {
    line = trimmed(line);
    line.remove_prefix(std::min(line.size(), line.find_first_not_of("-[{ \"'")));
    const auto key = line.substr(0, line.find_first_of(":\"' "));
    const auto colon = line.find(':');
    if (colon == std::string_view::npos || colon > key.size() + 1) {
        return std::nullopt;
    }
    return std::pair(key, trimmed(line.substr(colon + 1, line.find(" #") - colon - 1)));
}

/// The line on which YAML starts, or nothing if JSON comes first. Prose above it is left out.
std::optional<std::int64_t> startOfYaml(std::string_view head) {
    std::int64_t start = 1;
    std::int64_t number = 0;
    bool sawEntry = false;
    for (const auto line : split(head, "\n")) {
        ++number;
        const auto content = trimmedStart(line);
        const bool indented = content.size() < line.size();
        if (startsJson(line) && !(indented && sawEntry)) {
            return std::nullopt;
        }
        const auto entry = yamlEntry(line);
        sawEntry = sawEntry || entry;
        if (entry && !(indented && content.starts_with('"')) &&
            (entry->first == "apiVersion" ||
             (entry->first == "kind" && std::ranges::count(kindNames, entry->second) > 0))) {
            return start;
        }
        if (!entry && !indented && !content.empty() && !contains("#-%", content.substr(0, 1))) {
            start = number + 1;
        }
    }
    return std::nullopt;
}

/// Each method returns false if the text holds no records.
class TextReader {
public:
    TextReader(const Input& input, RecordSink& sink, ProblemLog& log, const Monitor& monitor)
        : input_(input), sink_(sink), log_(log), monitor_{monitor.stop} {}

    bool read(TextLines& lines) {
        const auto head = lines.head();
        namesTheFormat_ = contains(head, "kernelindex.dev/") || contains(head, "\"kernelscope-notes\"") ||
                          (contains(head, "\"definition\"") && contains(head, "\"evaluation\""));
        if (head.substr(0, 512).find('\0') != std::string_view::npos) {
            return false;
        }
        // A saved page may also stand under a title or in a fence.
        if (trimmedStart(head).starts_with('<') || contains(head, "\n<html") ||
            contains(head, "\n<!DOCTYPE html")) {
            return readMarkup(lines.rest());
        }
        return isRunPage(head) ? readPages(lines.rest()) : readDocuments(lines);
    }

    std::int64_t skipped() const { return skipped_; }

private:
    /// A saved page, or else Markdown that opens with a tag.
    bool readMarkup(std::string markup) {
        // Other HTML, which can be large, is not parsed.
        const bool mayBePage = contains(lowered(markup), " manifest");
        if (const auto text = mayBePage ? textOfHtml(markup) : "";
            isRunPage(text) && (!isRunPage(markup) || contains(markup, "</pre>"))) {
            readRunPages(text, false, sink_, log_);
            return true;
        }
        return isRunPage(markup) ? readPages(markup) : namesTheFormat_ && readDocuments(std::move(markup));
    }

    bool readPages(const std::string& text) {
        // Other records may stand before, between or after the pages.
        auto others = readRunPages(text, true, sink_, log_);
        if (contains(others, "apiVersion")) {
            readDocuments(std::move(others));
        }
        return true;
    }

    bool readDocuments(std::string text) {
        const Input input = Input::text(input_.name, std::move(text));
        TextLines lines(input, monitor_);
        return readDocuments(lines);
    }

    bool readDocuments(TextLines& lines) {
        RecordReader reader(sink_, log_);
        if (const auto start = startOfYaml(lines.head())) {
            readYamlDocuments(lines, *start, reader);
        } else {
            readJsonDocuments(lines, reader);
        }
        reader.finish();
        skipped_ = reader.skipped();
        return reader.sawRecord() || (reader.sawSyntaxError() && (namesTheFormat_ || !input_.discovered));
    }

    const Input& input_;
    RecordSink& sink_;
    ProblemLog& log_;
    Monitor monitor_; ///< For second passes, which report no progress.
    bool namesTheFormat_ = false;
    std::int64_t skipped_ = 0;
};

ReadReport refusal(ReadOutcome outcome, const Input& input, std::string message,
                   std::optional<std::int64_t> line = {}) {
    return {.outcome = outcome,
            .rejected = 1,
            .problems = {{Severity::Error, input.name, line, std::move(message)}}};
}

} // namespace

ReadReport readRecords(const Input& input, RecordSink& sink, Severity unknownFields, const Monitor& monitor) {
    try {
        ProblemLog log(input.name, unknownFields);
        TextLines lines(input, monitor);
        const bool isEmpty = trimmed(lines.head()).empty();
        TextReader reader(input, sink, log, monitor);
        if (!reader.read(lines)) {
            if (input.discovered) {
                return {.outcome = ReadOutcome::OtherKind, .skipped = 1};
            }
            return refusal(
                ReadOutcome::OtherKind, input,
                std::string(isEmpty ? "it is empty" : "it holds no KernelIndex records") +
                    ". Kernelscope reads catalog exports, run pages, run bundles, run replies, "
                    "manifests, submission bundles, leaderboard replies, evaluated traces and notes");
        }
        if (const auto line = lines.firstLegacyLine()) {
            log.warn(
                line,
                "this text is not UTF-8 and was read as Windows-1252. If names look wrong, save it as UTF-8");
        }
        return {ReadOutcome::Read, log.refused(), reader.skipped(), log.take()};
    } catch (const UnreadableInput& error) {
        return refusal(ReadOutcome::Unreadable, input, error.what(), error.line);
    } catch (const std::bad_alloc&) {
        return refusal(ReadOutcome::Unreadable, input,
                       "there is not enough memory to read it. Split it, or write it as JSON Lines");
    } catch (const Cancelled&) {
        return {.outcome = ReadOutcome::Cancelled};
    }
}

TrialReading readTrials(const Input& input) {
    TrialSink sink;
    auto report = readRecords(input, sink, Severity::Warning);
    TrialReading reading{.problems = std::move(report.problems)};
    if (report.outcome == ReadOutcome::Read) {
        for (auto& traced : sink.trials) {
            reading.trials.push_back(std::move(traced.trial));
        }
    }
    return reading;
}

} // namespace ks
