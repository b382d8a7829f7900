// Manifests as KernelIndex's own tools write them: alone, in a run's bundle, or in a submission.
#include "models/base/text.h"
#include "models/formats/registry.h"
#include "models/formats/run_bundle.h"
#include "models/serving/serving_records.h"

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

void readManifest(const RecordAt& record, Reading& reading) {
    Findings findings;
    const Field field(&record.value, findings);
    const auto manifest = decodeManifest(field);
    const auto serving = manifest && std::holds_alternative<ServingSpec>(manifest->spec)
                             ? decodeServing(field, *manifest)
                             : std::nullopt;
    if (reading.log.accept(record, findings) && manifest) {
        reading.sink.addManifest(*manifest, Origin::File);
        if (serving) {
            reading.sink.addServing({&*serving, 1});
        }
    }
}

void readBundle(const RecordAt& record, Reading& reading) {
    Findings findings;
    const auto bundle = decodeRunBundle(Field(&record.value, findings));
    findUnknownMembers(record.value, findings);
    if (reading.log.accept(record, findings) && bundle) {
        bundle->addTo(reading.sink, Origin::File);
    }
}

void readSubmittedImplementation(const RecordAt& record, Reading& reading) {
    Findings findings;
    const Field entry(&record.value, findings);
    const auto project = entry.required("projectSlug").text(rules::name);
    const auto manifest = decodeManifest(entry.required("manifest"), {Kind::ImplementationRevision});
    entry.nullable("artifacts").items(); // Its source, which a library keeps only for the user's own trials.
    findUnknownMembers(record.value, findings);
    if (reading.log.accept(record, findings) && manifest) {
        reading.sink.addManifest(*manifest, Origin::File);
        reading.sink.addCatalog({.implementations = {{manifest->digest, project}}});
    }
}

void readSubmission(const RecordAt& record, Reading& reading) {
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
    reading.log.accept({outline, record.line, record.pointer}, findings);

    for (auto& list : record.value.children()) {
        if (list.type != JsonType::Array || std::ranges::count(submissionLists, list.key) == 0) {
            continue;
        }
        record.child(list, list.key).forEachItem([&](const RecordAt& item) {
            if (list.key == "runs") {
                readBundle(item, reading);
            } else if (list.key == "implementations") {
                readSubmittedImplementation(item, reading);
            } else {
                readManifest(item, reading);
            }
        });
    }
}

} // namespace

const Format manifestFormat{
    "manifest", "manifests", "KernelIndex manifests, in JSON or YAML: apiVersion, kind, metadata, spec",
    DocumentFormat{[](const JsonValue& value) { return isManifest(&value); }, oneByOne<readManifest>,
                   [](std::string_view head) { return contains(head, "kernelindex.dev/"); }}};
const Format runBundleFormat{"run-bundle", "run bundles",
                             "A run's manifest with those of its protocol and environment",
                             DocumentFormat{isBundle, oneByOne<readBundle>}};
const Format submissionFormat{"submission", "submission bundles",
                              "The manifests that are submitted to KernelIndex together",
                              DocumentFormat{isSubmission, oneByOne<readSubmission>}};

} // namespace ks
