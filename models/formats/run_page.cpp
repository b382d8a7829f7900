#include "models/formats/run_page.h"

#include "models/base/json_parser.h"
#include "models/base/text.h"
#include "models/formats/documents.h"
#include "models/formats/registry.h"
#include "models/formats/run_bundle.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace ks {
namespace {

constexpr std::string_view firstHeading = "primary measurement";
constexpr std::string_view manifestHeading = "canonical manifest";

using Lines = std::span<const Line>;

/// The site's style sheet puts some headings in capitals, and a browser copies them so.
bool isHeading(std::string_view line, std::string_view heading) {
    line = trimmed(line);
    line = trimmedStart(line.substr(std::min(line.size(), line.find_first_not_of('#'))));
    return line.size() == heading.size() && lowered(line) == heading;
}

/// The lines after a heading; none if it isn't there.
Lines after(Lines lines, std::string_view heading) {
    const auto found =
        std::ranges::find_if(lines, [&](const Line& line) { return isHeading(line.text, heading); });
    return found == lines.end() ? Lines() : Lines(found + 1, lines.end());
}

Lines before(Lines lines, std::string_view heading) {
    return {lines.begin(),
            std::ranges::find_if(lines, [&](const Line& line) { return isHeading(line.text, heading); })};
}

std::optional<std::string_view> textAfter(Lines lines, std::string_view marker) {
    for (const auto& line : lines) {
        if (const auto at = line.text.find(marker); at != std::string_view::npos) {
            return line.text.substr(at + marker.size());
        }
    }
    return std::nullopt;
}

/// Takes the value of `label` from the start of the list. Browsers copy it glued to its label, or on the next
/// line.
std::optional<std::string> takeValue(Lines& lines, std::string_view label) {
    if (lines.empty() || !lines.front().text.starts_with(label)) {
        return std::nullopt;
    }
    auto value = trimmed(lines.front().text.substr(label.size()));
    lines = lines.subspan(1);
    if (value.empty() && !lines.empty()) {
        value = lines.front().text;
        lines = lines.subspan(1);
    }
    return std::string(value);
}

std::optional<std::string> hexPrefix(std::optional<std::string_view> text) {
    if (!text) {
        return std::nullopt;
    }
    const std::string digits(text->begin(), std::ranges::find_if_not(*text, isHexDigit));
    return digits.empty() ? std::nullopt : std::optional(digits);
}

/// Returns the hex digits of the run's digest that the page shows.
std::optional<std::string> readIdentity(Lines lines, RunPage& page) {
    std::optional<std::string> digest;
    std::optional<std::string> key;
    std::optional<std::string> externalId;
    const std::array labels{std::pair{"implementation", &page.implementation},
                            std::pair{"project", &page.project},
                            std::pair{"revision", &page.revision},
                            std::pair{"workload", &page.workload},
                            std::pair{"comparison key", &key},
                            std::pair{"source", &page.sourceName},
                            std::pair{"external id", &externalId},
                            std::pair{"sha256:", &digest}};
    while (!lines.empty() && !digest) {
        const std::size_t remaining = lines.size();
        for (const auto& [label, value] : labels) {
            if (!*value) {
                *value = takeValue(lines, label);
            }
        }
        if (lines.size() == remaining) {
            lines = lines.subspan(1);
        }
    }
    if (key && key->starts_with(digestScheme)) {
        page.keyPrefix = hexPrefix(std::string_view(*key).substr(digestScheme.size()));
    }
    return hexPrefix(digest);
}

void readStanding(Lines lines, RunPage& page) {
    for (const auto& line : lines) {
        constexpr std::string_view marker = "Rank ";
        std::int64_t rank = 0;
        if (line.text.starts_with(marker) && contains(line.text, "comparison group")) {
            std::from_chars(line.text.data() + marker.size(), line.text.data() + line.text.size(), rank);
            page.rank = rank > 0 ? std::optional(rank) : std::nullopt;
        }
    }
    const auto reasons = textAfter(lines, "Not eligible to rank").value_or("");
    page.retracted = contains(reasons, "RETRACTED");
    page.superseded = contains(reasons, "SUPERSEDED");
}

void readFooter(Lines lines, RunPage& page) {
    const std::string date(textAfter(lines, "Published ").value_or("").substr(0, 10));
    if (Instant::parse(date + "T00:00Z")) {
        page.publishedOn = date;
    }
    if (const auto title = textAfter(lines, "All results for ")) {
        // The arrow that ends it is a question mark once saved as Windows-1252.
        page.operationTitle =
            trimmed(title->substr(0, std::min({title->find(" →"), title->find(" ?"), title->find(" ->")})));
    }
}

/// Keeps a run that the site describes, unless the key that it states is wrong.
void keep(const RunBundle& bundle, RunPage page, std::optional<std::int64_t> line, RecordSink& sink,
          ProblemLog& log) {
    if (const auto workload = sink.findWorkload(bundle.record().workload); workload && page.keyPrefix) {
        if (auto mismatch = keyMismatch(*page.keyPrefix, bundle.record(), *workload)) {
            log.refuse(line, std::move(*mismatch));
            return;
        }
    }
    bundle.addTo(sink, Origin::Page);
    page.digest = bundle.run.digest;
    sink.addPage(page);
}

class PageReader {
public:
    PageReader(bool linesAreTrue, RecordSink& sink, ProblemLog& log)
        : linesAreTrue_(linesAreTrue), sink_(sink), log_(log) {}

    /// Returns the lines that held the manifest.
    Lines read(Lines lines) {
        const Lines rest = after(lines, manifestHeading);
        const auto start = std::ranges::find_if(rest, [](const Line& line) { return startsJson(line.text); });
        if (start == rest.end()) {
            log_.refuse(
                place(rest.empty() ? lines.back().number : rest.front().number),
                R"(this run page has no manifest. On the page, open "Show manifest", then copy the whole page again)");
            return {};
        }
        JsonGatherer manifest;
        auto end = start;
        for (std::int64_t number = start->number; end != rest.end() && !manifest.finished(); ++number) {
            manifest.take(end->number == number ? end++->text : ""); // Blank lines keep the numbers true.
        }
        if (const auto bundle = readBundle(manifest.text(), start->number)) {
            readClaims(*bundle, {lines.begin(), start + 1}, {end, rest.end()});
        }
        return {start, end};
    }

private:
    /// `above` ends with the manifest's first line.
    void readClaims(const RunBundle& bundle, Lines above, Lines below) {
        const auto line = place(above.back().number);

        RunPage page;
        readStanding(before(before(above, manifestHeading), "identity"), page);
        readFooter(below, page);
        const auto digest =
            readIdentity(before(before(after(above, "identity"), "correctness"), manifestHeading), page);
        if (!digest) {
            log_.warn(std::nullopt, "the page's own digest is not in this copy, so the manifest could not be "
                                    "checked against it. Copy the whole page");
        } else if (!bundle.run.digest.startsWith(*digest)) {
            log_.refuse(line,
                        fmt::format("digest mismatch: the page states sha256:{}…, but its manifest hashes to "
                                    "{}. The text was changed; copy the page again",
                                    *digest, bundle.run.digest.text()));
            return;
        }
        keep(bundle, std::move(page), line, sink_, log_);
    }

    std::optional<std::int64_t> place(std::int64_t line) const {
        return linesAreTrue_ ? std::optional(line) : std::nullopt;
    }

    std::optional<RunBundle> readBundle(std::string_view json, std::int64_t line) {
        const auto root = linesAreTrue_ ? parser_.parseDocument(json, line) : parser_.parse(json);
        if (!root) {
            log_.refuse(place(root.error().line), "the page's manifest is " + root.error().message);
            return std::nullopt;
        }
        Findings findings;
        auto bundle = decodeRunBundle(Field(*root, findings));
        return log_.accept({**root, place(line).value_or(1)}, findings) ? std::move(bundle) : std::nullopt;
    }

    bool linesAreTrue_;
    RecordSink& sink_;
    ProblemLog& log_;
    JsonParser parser_;
};

bool isRunReply(const JsonValue& value) {
    const JsonValue* manifest = value.find("manifest");
    return manifest != nullptr && manifest->find("run") != nullptr;
}

void readRunReply(const RecordAt& record, Reading& reading) {
    Findings findings;
    const Field reply(&record.value, findings);
    const auto text = [&](const char* object, const char* key) {
        // Our own `show --json` has plain texts under some of these names.
        const Field part = reply.nullable(object);
        return part && part.value()->type == JsonType::Object ? part.nullable(key).optionalText()
                                                              : std::nullopt;
    };
    const auto bundle = decodeRunBundle(reply.required("manifest"));
    if (bundle) {
        checkStatedDigest(reply.nullable("run").nullable("digest"), bundle->run);
    }

    if (bundle) {
        checkStatedDigest(reply.nullable("digest"), bundle->run);
    }

    const Field cohort = reply.nullable("cohort");
    const Field lifecycle = reply.nullable("lifecycle");
    RunPage page{.id = text("run", "id"),
                 .rank = cohort.nullable("rank").integer(positive),
                 .implementation = text("implementation", "name"),
                 .project = text("project", "name"),
                 .revision = text("implementation", "revision"),
                 .workload = text("workload", "label"),
                 .operationTitle = text("operation", "name"),
                 .sourceName =
                     reply.nullable("provenance").nullable("source").nullable("name").optionalText(),
                 .retracted = static_cast<bool>(lifecycle.nullable("retracted")),
                 .superseded = static_cast<bool>(lifecycle.nullable("supersededById"))};
    if (const auto key = cohort.nullable("comparisonKey").digest()) {
        page.keyPrefix = key->hex();
    }
    if (const auto published = reply.nullable("run").nullable("publishedAt").instant()) {
        page.publishedOn = published->date();
    }
    if (reading.log.accept(record, findings) && bundle) {
        keep(*bundle, std::move(page), record.lineOf(record.value), reading.sink, reading.log);
    }
}

} // namespace

bool isRunPage(std::string_view text) {
    // One heading alone could be any title.
    constexpr std::array<std::string_view, 5> headings{firstHeading, "identity", manifestHeading,
                                                       "show manifest", "hide manifest"};
    std::optional<std::string_view> first;
    while (!(text = trimmedStart(text)).empty()) {
        const auto line = text.substr(0, text.find('\n'));
        text.remove_prefix(line.size());
        const auto* heading =
            std::ranges::find_if(headings, [&](std::string_view one) { return isHeading(line, one); });
        if (heading != headings.end() && std::exchange(first, *heading).value_or(*heading) != *heading) {
            return true;
        }
    }
    return false;
}

std::string readRunPages(std::string_view text, bool linesAreTrue, RecordSink& sink, ProblemLog& log) {
    PageReader reader(linesAreTrue, sink, log);
    std::vector<Line> page;
    std::string others(text);
    const auto readPage = [&] {
        for (const auto& line : reader.read(page)) {
            std::fill_n(others.begin() + (line.text.data() - text.data()), line.text.size(), ' ');
        }
        page.clear();
    };
    bool inPage = false;
    std::int64_t number = 0;
    for (auto rest = text; !rest.empty();) {
        const auto line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(rest.size(), line.size() + 1));
        ++number;
        if (inPage && isHeading(line, firstHeading)) {
            readPage();
        }
        inPage = inPage || isHeading(line, firstHeading) || isHeading(line, manifestHeading);
        if (!trimmed(line).empty()) {
            page.push_back({trimmed(line), number});
        }
        if (page.size() > maxValuesPerDocument) {
            throw UnreadableInput("a page has more than 8 million lines, which is the limit", number);
        }
    }
    if (inPage) {
        readPage();
    }
    // The last word of a page's footer, to which whatever follows is glued.
    return replaced(others, "JSON{", "JSON: {");
}

const Format runReplyFormat{"run-reply", "run replies",
                            "What KernelIndex's API says of a run, or what show --json prints",
                            DocumentFormat{isRunReply, oneByOne<readRunReply>}};

} // namespace ks
