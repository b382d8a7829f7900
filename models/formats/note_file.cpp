#include "models/formats/note_file.h"

#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/formats/registry.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

constexpr std::string_view formatName = "kernelscope-notes";
constexpr std::int64_t formatVersion = 1;

constexpr TextRule hexDigits{
    64, [](std::string_view text) { return text.size() >= 8 && std::ranges::all_of(text, isHexDigit); },
    "8 or more hex digits"};

void readNote(const RecordAt& record, RecordSink& sink, ProblemLog& log) {
    Findings findings;
    const Field field(&record.value, findings);
    Note note{.id = field.required("id").text(hexDigits),
              .run = field.required("run").digest().value_or(Digest()),
              .kind = static_cast<NoteKind>(field.required("kind").indexIn(noteKindNames).value_or(0)),
              .text = field.required("text").text(),
              .measuredNs = field.nullable("measuredNs").integer(positive),
              .link = field.nullable("link").optionalText(),
              .author = field.nullable("author").optionalText(),
              .createdAt = field.required("createdAt").instant().value_or(Instant()),
              .updatedAt = field.required("updatedAt").instant().value_or(Instant())};
    for (const auto& version : field.nullable("versions").items()) {
        note.versions.push_back(version.text(hexDigits));
    }
    // A note that was edited in the file is one more wording.
    if (note.versions.empty() || note.versions.back() != note.versionMark()) {
        note.versions.push_back(note.versionMark());
    }
    if (const auto fault = findings.errors.empty() ? note.fault() : std::nullopt) {
        field.fail(*fault);
    }
    if (log.accept(record, findings) && sink.addNote(note) == NoteArrival::Rival) {
        log.warn(record.lineOf(record.value),
                 fmt::format("note {} was edited both here and in this file, so both wordings are kept. "
                             "Delete the one that you don't want",
                             note.brief()));
    }
}

bool isNoteFile(const JsonValue& value) {
    const JsonValue* format = value.find("format");
    return format != nullptr && format->text == formatName;
}

void readNoteFile(const RecordAt& record, Reading& reading) {
    const JsonValue* version = record.value.find("version");
    JsonValue* notes = record.value.find("notes");
    if (version != nullptr && version->number > formatVersion) {
        reading.log.refuse(record.line, "a newer Kernelscope wrote these notes. Upgrade to import them");
    } else if (notes == nullptr || notes->type != JsonType::Array) {
        reading.log.refuse(record.line, R"(a file of notes needs a list called "notes". Export it again)");
    } else {
        for (auto& note : notes->children()) {
            readNote(record.child(note, fmt::format("notes/{}", &note - notes->firstChild)), reading.sink,
                     reading.log);
        }
    }
}

} // namespace

std::string noteFileText(std::span<const Note> notes) {
    std::vector<std::string> lines;
    for (const auto& note : notes) {
        lines.push_back("\n  " + JsonObject()
                                     .add("id", note.id)
                                     .add("run", note.run)
                                     .add("kind", nameOf(note.kind))
                                     .add("text", note.text)
                                     .add("measuredNs", note.measuredNs)
                                     .add("link", note.link)
                                     .add("author", note.author)
                                     .add("createdAt", note.createdAt)
                                     .add("updatedAt", note.updatedAt)
                                     .add("versions", note.versions)
                                     .text());
    }
    return JsonObject()
               .add("format", formatName)
               .add("version", formatVersion)
               .addRaw("notes", "[" + joined(lines, ",") + "\n]")
               .text() +
           '\n';
}

const Format notesFormat{"notes", "notes", "The notes that another library has exported",
                         DocumentFormat{isNoteFile, oneByOne<readNoteFile>, [](std::string_view head) {
                                            return contains(head, "\"kernelscope-notes\"");
                                        }}};

} // namespace ks
