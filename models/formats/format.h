#pragma once

#include "models/formats/problem_log.h"
#include "models/formats/record_sink.h"
#include "models/formats/table_question.h"
#include "models/formats/text_lines.h"

// What a file format is. Each has a file of its own, and a line in registry.cpp.
namespace ks {

struct Format;
struct ProblemHalves;
struct TracedTrial;

/// The reading of one file. A reader gives the sink what is good and the log what isn't, and throws
/// UnreadableInput if nothing of the file may be kept.
struct Reading {
    const Input& input;
    RecordSink& sink;
    ProblemLog& log;
    std::stop_token stop;
    std::span<const Format* const> formats; ///< Those that the file may have.
    std::int64_t skipped = 0;               ///< Records or files of kinds that aren't kept.
    bool isEmpty = false;                   ///< It is a text of nothing but white space.
    std::optional<std::string>
        knownAs; ///< What to say if it is of no format, as it looks like a file that we know.
    TableNews tables;
    ProblemHalves* halves = nullptr; ///< Shared by files that are read together, as those of an archive.

    /// Gives the sink this file's trials, with where they are from and what the user has said of them.
    void addTrials(std::vector<TracedTrial> trials);
};

/// A format of bytes. Like TextFormat::read, `read` returns false if the file turns out to be of another
/// kind.
struct BinaryFormat {
    bool (*probe)(std::string_view firstBytes);
    bool (*read)(std::unique_ptr<ByteSource> bytes, Reading& reading);
    /// It holds other files, and a format that the user names is theirs.
    bool isContainer = false;
};

/// A format of lines, such as CSV or a log. They arrive as UTF-8, however the file was saved.
struct TextFormat {
    bool (*probe)(std::string_view head);
    bool (*read)(TextLines& lines, Reading& reading);
};

/// Reads one file's documents of one format.
class DocumentReader {
public:
    virtual ~DocumentReader() = default;

    virtual void read(const RecordAt& record) = 0;
    /// A line outside any document, after this reader's first.
    virtual void strayText(const Line& /*line*/) {}
    /// At the end of the file. Returns false if the documents held nothing to keep or to refuse.
    virtual bool finish() { return true; }
};

/// A shape of JSON or YAML documents. One file may mix several.
struct DocumentFormat {
    bool (*probe)(const JsonValue& document);
    std::unique_ptr<DocumentReader> (*open)(Reading& reading);
    /// Whether a text that doesn't parse was meant to be this. In a folder, other broken files are skipped.
    bool (*isNamedIn)(std::string_view head) = nullptr;
    /// For a tool's file that is one document: a key of each of its cases. Bare NaN is then read, and of a
    /// damaged file the whole cases.
    std::string_view caseKey;
};

struct Format {
    std::string_view name;  ///< For --format. Scripts depend on it.
    std::string_view title; ///< Plural, to stand in a sentence: "run pages".
    std::string_view summary;
    std::variant<BinaryFormat, TextFormat, DocumentFormat> reader;
};

/// DocumentFormat::open, for a class.
template <class Reader>
std::unique_ptr<DocumentReader> readerOf(Reading& reading) {
    return std::make_unique<Reader>(reading);
}

/// DocumentFormat::open, where each document stands alone.
template <void (*ReadOne)(const RecordAt&, Reading&)>
std::unique_ptr<DocumentReader> oneByOne(Reading& reading) {
    struct Reader : DocumentReader {
        explicit Reader(Reading& opened) : file(opened) {}
        void read(const RecordAt& record) override { ReadOne(record, file); }
        Reading& file;
    };
    return readerOf<Reader>(reading);
}

/// Reads bytes in the first of the reading's formats that they fit. Returns false if there is none.
bool readBytes(std::unique_ptr<ByteSource> bytes, Reading& reading);
/// Reads each JSON or YAML document likewise.
bool readDocuments(TextLines& lines, Reading& reading);
/// Whether any of the reading's document formats is named in this text.
bool namesAFormat(std::string_view head, const Reading& reading);

} // namespace ks
