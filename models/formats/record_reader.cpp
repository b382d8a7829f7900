#include "models/formats/record_reader.h"

#include "models/formats/bench_record.h"
#include "models/formats/note_file.h"
#include "models/formats/run_bundle.h"
#include "models/formats/run_page.h"
#include "models/records/text.h"

#include <algorithm>

namespace ks {
namespace {

constexpr std::array<std::string_view, 5> submissionLists{"projects", "operations", "workloads",
                                                          "implementations", "runs"};

bool isManifest(const JsonValue* value) {
    if (value == nullptr) {
        return false;
    }
    const JsonValue* version = value->find("apiVersion");
    const JsonValue* kind = value->find("kind");
    return (version != nullptr && version->text.starts_with("kernelindex")) ||
           (kind != nullptr && std::ranges::count(kindNames, kind->text) > 0);
}

bool isBundle(const JsonValue& value) {
    return isManifest(value.find("run")) || isManifest(value.find("protocol")) ||
           isManifest(value.find("environment"));
}

bool isSubmission(const JsonValue& value) {
    const auto isEntry = [](const JsonValue& item) {
        return isManifest(&item) || isManifest(item.find("manifest")) || isBundle(item);
    };
    return std::ranges::any_of(submissionLists, [&](std::string_view name) {
        const JsonValue* list = value.find(name);
        return list != nullptr && std::ranges::any_of(list->children(), isEntry);
    });
}

void findUnknownMembers(const JsonValue& object, Findings& findings) {
    for (const auto& member : object.children()) {
        if (!member.decoded) {
            findings.unknownFields.push_back({&member, std::string(member.key)});
        }
    }
}

template <class Read>
void forEachItem(const RecordAt& list, Read read) {
    for (auto& item : list.value.children()) {
        read(list.child(item, std::to_string(&item - list.value.firstChild)));
    }
}

} // namespace

void RecordReader::document(JsonValue& root, std::int64_t line) {
    read({root, line});
}

void RecordReader::syntaxError(const SyntaxError& error) {
    sawSyntaxError_ = true;
    log_.refuse(error.line, error.message);
}

void RecordReader::strayText(const Line& line) {
    // Titles and remarks are welcome, but what is left of a damaged record must not pass for one.
    const auto text = trimmed(line.text);
    const bool endsLikeJson = contains(",\"{}[]", text.substr(text.size() - 1)) || isDigit(text.back());
    if (contains(text, "apiVersion: ")) {
        log_.refuse(line.number, "this is YAML in a file that began as JSON. Put it in a file of its own");
    } else if ((contains(text, "\":") && endsLikeJson) || text.ends_with("}}") || text == "}") {
        log_.refuse(line.number,
                    excerpt(text) + " is a piece of a record whose start is missing. Copy it again whole");
    } else if (catalog_.started()) {
        strayLines_.push_back(line.number);
    }
}

void RecordReader::finish() {
    catalog_.finish();
    board_.finish();
    for (const auto& traced : trials_.take()) {
        sink_.addTrial(traced);
    }
}

void RecordReader::read(const RecordAt& record) {
    const JsonValue& value = record.value;
    if (value.type == JsonType::Array) {
        forEachItem(record, [&](const RecordAt& item) { read(item); });
        return;
    }
    if (BoardReader::canRead(value)) {
        board_.read(record);
    } else if (CatalogExportReader::canRead(value)) {
        // Text may stand around an export, but between two rows it is what became of another.
        for (const auto line : std::exchange(strayLines_, {})) {
            log_.refuse(line, "this line of the export is not JSON. Download the export again");
        }
        catalog_.read(record);
    } else if (isManifest(&value)) {
        readManifest(record);
    } else if (isNoteFile(value)) {
        readNoteFile(record, sink_, log_);
    } else if (isRunReply(value)) {
        readRunReply(record, sink_, log_);
    } else if (isBundle(value)) {
        readBundle(record);
    } else if (isBenchRecord(value)) {
        readBenchRecord(record, sink_, log_);
    } else if (isSubmission(value)) {
        readSubmission(record);
    } else if (isTrace(value) && isBareWorkload(value)) {
        ++bareWorkloads_;
        return;
    } else if (isTrace(value)) {
        readTrace(record);
    } else {
        log_.refuse(record.lineOf(value),
                    joined({record.pointer, "not a KernelIndex record: expected a manifest (apiVersion, "
                                            "kind, metadata, spec), a bundle, a bench record, a row of an "
                                            "export, a trace or a leaderboard reply"},
                           ": "));
        return;
    }
    sawRecord_ = true;
}

void RecordReader::readManifest(const RecordAt& record) {
    Findings findings;
    const auto manifest = decodeManifest(Field(&record.value, findings));
    if (log_.accept(record, findings) && manifest) {
        servingManifests_ += std::holds_alternative<ServingSpec>(manifest->spec) ? 1 : 0;
        sink_.addManifest(*manifest, Origin::File);
    }
}

void RecordReader::readTrace(const RecordAt& record) {
    Findings findings;
    auto trace = decodeTrace(Field(&record.value, findings));
    if (log_.accept(record, findings) && trace) {
        if (!trace->observedAt && !std::exchange(sawUndatedTrace_, true)) {
            log_.warn(
                record.lineOf(record.value),
                "this trace has no timestamp such as 2026-08-14T05:38:44, so it is kept without a date");
        }
        trials_.add(std::move(*trace));
    }
}

void RecordReader::readBundle(const RecordAt& record) {
    Findings findings;
    const auto bundle = decodeRunBundle(Field(&record.value, findings));
    findUnknownMembers(record.value, findings);
    if (log_.accept(record, findings) && bundle) {
        bundle->addTo(sink_, Origin::File);
    }
}

void RecordReader::readSubmittedImplementation(const RecordAt& record) {
    Findings findings;
    const Field entry(&record.value, findings);
    const auto project = entry.required("projectSlug").text(rules::name);
    const auto manifest = decodeManifest(entry.required("manifest"), {Kind::ImplementationRevision});
    findUnknownMembers(record.value, findings);
    if (log_.accept(record, findings) && manifest) {
        sink_.addManifest(*manifest, Origin::File);
        sink_.addCatalog({.implementations = {{manifest->digest, project}}});
    }
}

void RecordReader::readSubmission(const RecordAt& record) {
    // The bundle's own keys are checked without their contents, so that a bad entry is refused alone.
    std::vector<JsonValue> keys(record.value.children().begin(), record.value.children().end());
    for (auto& key : keys) {
        key.childCount = 0;
    }
    JsonValue outline{.type = JsonType::Object, .firstChild = keys.data(), .childCount = keys.size()};
    Findings findings;
    for (const auto name : submissionLists) {
        Field(&outline, findings).nullable(name).items();
    }
    findUnknownMembers(outline, findings);
    log_.accept({outline, record.line, record.pointer}, findings);

    for (auto& list : record.value.children()) {
        if (list.type != JsonType::Array || std::ranges::count(submissionLists, list.key) == 0) {
            continue;
        }
        forEachItem(record.child(list, list.key), [&](const RecordAt& item) {
            if (list.key == "runs") {
                readBundle(item);
            } else if (list.key == "implementations") {
                readSubmittedImplementation(item);
            } else {
                readManifest(item);
            }
        });
    }
}

} // namespace ks
