#include "models/formats/format.h"

#include "models/base/text.h"
#include "models/formats/decompression.h"
#include "models/formats/documents.h"
#include "models/formats/tools/unread_files.h"
#include "models/hardware/gpu_identity.h"
#include "models/trials/trial.h"

#include <algorithm>

namespace ks {
namespace {

/// Enough for a tar's first header.
constexpr std::size_t probedBytes = 512;

/// Whether the user has named a format, and so ruled out the others.
bool isRuledOut(const Format& format, const Input& input) {
    return input.format && lowered(*input.format) != format.name;
}

/// A named format needs no probe, except among the files of a folder or an archive.
bool isInsistedOn(const Format& format, const Input& input) {
    return input.format && !isRuledOut(format, input) && !input.discovered;
}

/// Hands each document to the first format that it fits.
class DocumentRouter : public DocumentHandler {
public:
    explicit DocumentRouter(Reading& reading) : reading_(reading) {
        for (const Format* format : reading.formats) {
            if (std::holds_alternative<DocumentFormat>(format->reader) &&
                !isRuledOut(*format, reading.input)) {
                formats_.push_back(format);
            }
        }
        readers_.resize(formats_.size());
    }

    void document(JsonValue& root, std::int64_t line) override { route({root, line}); }

    void syntaxError(const SyntaxError& error) override {
        sawSyntaxError_ = true;
        reading_.log.refuse(error.line, error.message);
    }

    void strayText(const Line& line) override {
        // Titles and remarks are welcome, but what is left of a damaged record must not pass for one.
        const auto text = trimmed(line.text);
        const bool endsLikeJson = contains(",\"{}[]", text.substr(text.size() - 1)) || isDigit(text.back());
        if (contains(text, "apiVersion: ")) {
            reading_.log.refuse(line.number,
                                "this is YAML in a file that began as JSON. Put it in a file of its own");
        } else if ((contains(text, "\":") && endsLikeJson) || text.ends_with("}}") || text == "}") {
            reading_.log.refuse(line.number,
                                excerpt(text) +
                                    " is a piece of a record whose start is missing. Copy it again whole");
        } else {
            for (const auto& reader : readers_) {
                if (reader) {
                    reader->strayText(line);
                }
            }
        }
    }

    std::string_view caseKeyIn(std::string_view text) const override {
        for (const Format* format : formats_) {
            const auto& documents = std::get<DocumentFormat>(format->reader);
            if (!documents.caseKey.empty() && documents.isNamedIn(text)) {
                return documents.caseKey;
            }
        }
        return {};
    }

    /// Returns whether anything had the shape of a record, good or bad.
    bool finish() {
        bool found = false;
        // Last to first, so that the leaderboard's entries find the problems of a catalog in the same file.
        for (auto reader = readers_.rbegin(); reader != readers_.rend(); ++reader) {
            found = (*reader && (*reader)->finish()) || found;
        }
        return found;
    }

    bool sawSyntaxError() const { return sawSyntaxError_; }

private:
    void route(const RecordAt& record) {
        if (record.value.type == JsonType::Array) {
            record.forEachItem([&](const RecordAt& item) { route(item); });
            return;
        }
        for (std::size_t i = 0; i < formats_.size(); ++i) {
            if (const auto& format = std::get<DocumentFormat>(formats_[i]->reader);
                format.probe(record.value)) {
                if (!readers_[i]) {
                    readers_[i] = format.open(reading_);
                }
                readers_[i]->read(record);
                return;
            }
        }
        reading_.log.refuse(
            record.lineOf(record.value),
            joined(
                {record.pointer, reading_.input.format
                                     ? "not of the format that was named: expected " +
                                           std::string(formats_.empty() ? "another" : formats_.front()->title)
                                     : "not a KernelIndex record, a trace or a known tool's results"},
                ": "));
    }

    Reading& reading_;
    std::vector<const Format*> formats_;
    std::vector<std::unique_ptr<DocumentReader>> readers_; ///< For each format, from its first document on.
    bool sawSyntaxError_ = false;
};

bool readText(TextLines& lines, Reading& reading) {
    const auto head = lines.head();
    if (!reading.input.discovered || reading.input.mayAsk) {
        reading.knownAs = adviceOnUnread(head.substr(0, mebibyte / 16));
    }
    if (head.substr(0, probedBytes).find('\0') != std::string_view::npos) {
        return false;
    }
    for (const Format* format : reading.formats) {
        const auto* text = std::get_if<TextFormat>(&format->reader);
        if (text != nullptr && !isRuledOut(*format, reading.input) &&
            (isInsistedOn(*format, reading.input) || text->probe(head))) {
            return text->read(lines, reading);
        }
    }
    return readDocuments(lines, reading);
}

} // namespace

void Reading::addTrials(std::vector<TracedTrial> trials) {
    const auto file = input.location();
    bool warned = false;
    for (auto& traced : trials) {
        Trial& trial = traced.trial;
        if (input.gpu && trial.gpu && !isSameGpu(*input.gpu, *trial.gpu) && !std::exchange(warned, true)) {
            log.warn(std::nullopt, fmt::format("it names the GPU {}, which is kept instead of {}",
                                               excerpt(*trial.gpu), excerpt(*input.gpu)));
        }
        traced.evenIfRemoved = input.evenIfRemoved;
        trial.file = file;
        trial.gpu = trial.gpu ? trial.gpu : input.gpu;
        trial.chosenOperation = input.operation ? input.operation : trial.chosenOperation;
        sink.addTrial(std::move(traced));
    }
}

bool readBytes(std::unique_ptr<ByteSource> bytes, Reading& reading) {
    bytes = decompressed(std::move(bytes));
    const auto firstBytes = bytes->peek(probedBytes);
    for (const Format* format : reading.formats) {
        const auto* binary = std::get_if<BinaryFormat>(&format->reader);
        if (binary != nullptr && (binary->isContainer || !isRuledOut(*format, reading.input)) &&
            (isInsistedOn(*format, reading.input) || binary->probe(firstBytes))) {
            return binary->read(std::move(bytes), reading);
        }
    }
    TextLines lines(std::move(bytes), reading.stop);
    reading.isEmpty = trimmed(lines.head()).empty();
    const bool found = readText(lines, reading);
    if (const auto line = lines.firstLegacyLine()) {
        reading.log.warn(
            line,
            "this text is not UTF-8 and was read as Windows-1252. If names look wrong, save it as UTF-8");
    }
    return found;
}

bool readDocuments(TextLines& lines, Reading& reading) {
    const bool meantForUs = !reading.input.discovered || namesAFormat(lines.head(), reading);
    DocumentRouter router(reading);
    if (const auto start = startOfYaml(lines.head())) {
        readYamlDocuments(lines, *start, router);
    } else {
        readJsonDocuments(lines, router);
    }
    return router.finish() || (router.sawSyntaxError() && meantForUs);
}

bool namesAFormat(std::string_view head, const Reading& reading) {
    return std::ranges::any_of(reading.formats, [&](const Format* format) {
        const auto* documents = std::get_if<DocumentFormat>(&format->reader);
        return documents != nullptr && documents->isNamedIn != nullptr &&
               !isRuledOut(*format, reading.input) && documents->isNamedIn(head);
    });
}

} // namespace ks
