// KernelIndex's flat "bench record": one run with all that it rests on, from which its manifests follow.
#include "models/base/canonical_json.h"
#include "models/base/text.h"
#include "models/formats/harness_time.h"
#include "models/formats/manifest_writing.h"
#include "models/formats/registry.h"

#include <algorithm>

namespace ks {
namespace {

using Text = std::optional<std::string>;

void addIfStated(JsonObject& object, std::string_view key, const Text& value) {
    if (value) {
        object.add(key, value);
    }
}

/// People type this file, so a time in another zone or spelling is put into the one that manifests have.
std::optional<Instant> respelledTime(const Field& member) {
    const std::string_view text = member.value()->text;
    return member.key() == "observedAt" && !Instant::parse(text) ? parseHarnessTime(text) : std::nullopt;
}

/// A section of the record is its manifest's spec, but for the name.
JsonObject specFrom(const Field& section, JsonObject spec = {}) {
    for (const auto& member : section.members({})) {
        if (const auto time = respelledTime(member)) {
            spec.add(member.key(), time->text());
        } else if (member.key() != "name") {
            spec.addRaw(member.key(), canonicalJson(*member.value()));
        }
    }
    return spec;
}

std::vector<std::string> textsOr(const Field& list, std::vector<std::string> otherwise) {
    if (list) {
        otherwise.clear();
        std::ranges::transform(list.items(), std::back_inserter(otherwise),
                               [](const Field& item) { return item.text(); });
    }
    return otherwise;
}

/// What one manifest is made of.
struct Draft {
    std::string title;
    JsonObject spec;

    Manifest make(Kind kind) const { return makeManifest(kind, metadataOf(title, title), spec); }
};

Draft projectOf(const Field& project, const Text& repository) {
    constexpr std::string_view github = "https://github.com/";
    Draft draft{project.required("name").text(rules::upTo(200))};
    addIfStated(draft.spec.add("name", draft.title), "repository", repository);
    if (repository && repository->starts_with(github)) {
        auto path = split(std::string_view(*repository).substr(github.size()), "/");
        if (path.size() >= 2 && !path[1].empty()) {
            path[1].remove_suffix(path[1].ends_with(".git") ? 4 : 0);
            draft.spec.add(
                "host",
                JsonObject().add("kind", "github").add("id", joined({path.begin(), path.begin() + 2}, "/")));
        }
    }
    return draft;
}

Draft implementationOf(const Field& root, const Text& repository, const Digest& operation) {
    const Field implementation = root.required("implementation");
    const Field hardware = root.required("environment").required("hardware");
    const auto commit = implementation.optional("commit").optionalText(rules::commit);
    JsonObject revision;
    addIfStated(revision, "repository", repository);
    addIfStated(revision, "commit", commit);
    auto callable = JsonObject().add("language", implementation.required("language").text(rules::token));
    for (const auto* key : {"path", "symbol", "interface"}) {
        addIfStated(callable, key, implementation.optional(key).optionalText());
    }
    JsonObject licensing;
    addIfStated(licensing, "declared", implementation.optional("license").optionalText());
    std::vector<std::string> dtypes;
    for (const auto& tensor : root.optional("workload").optional("tensors").members({})) {
        dtypes.push_back(tensor.required("dtype").text());
    }
    const auto support =
        JsonObject()
            .add("hardwareArchitectures", textsOr(implementation.optional("architectures"),
                                                  {hardware.required("architecture").text()}))
            .add("productsTested", std::vector{hardware.required("product").text()})
            .add("dtypes", textsOr(implementation.optional("dtypes"), dtypes));

    auto spec = JsonObject()
                    .add("projectRevision", revision)
                    .add("operation", JsonObject().add("specDigest", operation))
                    .add("callable", callable)
                    .add("support", support)
                    .add("licensing", licensing);
    if (repository && commit) {
        const auto install =
            JsonObject().add("kind", "git").add("repository", repository).add("commit", commit);
        spec.add("buildVariants", std::vector{JsonObject().add("name", "source").add("install", install)});
    }
    return {implementation.required("name").text(rules::upTo(200)), spec};
}

Draft sectionOf(const Field& section, std::string_view defaultTitle, JsonObject start = {}) {
    return {section.optional("name").optionalText().value_or(std::string(defaultTitle)),
            specFrom(section, std::move(start))};
}

bool isBenchRecord(const JsonValue& value) {
    const JsonValue* run = value.find("run");
    return run != nullptr && run->find("kind") == nullptr && value.find("workload") != nullptr &&
           value.find("implementation") != nullptr;
}

void readBenchRecord(const RecordAt& record, Reading& reading) {
    Findings findings;
    const Field root(&record.value, findings);
    const auto operation = root.required("operation").required("specDigest").digest().value_or(Digest());
    auto repository = root.optional("project").optional("repository").optionalText(rules::httpsUrl);
    if (!repository) {
        repository = root.optional("implementation").optional("repository").optionalText(rules::httpsUrl);
    }
    const auto project = projectOf(root.required("project"), repository);
    const auto implementation = implementationOf(root, repository, operation);
    const auto workload =
        sectionOf(root.required("workload"), "case", JsonObject().add("operationSpecDigest", operation));
    const auto protocol = sectionOf(root.required("protocol"), "protocol");
    const auto environment = sectionOf(root.optional("environment"), "environment");
    const Field measured = root.required("run");
    measured.required("timing");
    auto run = sectionOf(measured, implementation.title,
                         measured.optional("status") ? JsonObject()
                                                     : JsonObject().add("status", nameOf(Status::Passed)));
    if (!reading.log.accept(record, findings)) {
        return;
    }

    try {
        std::vector manifests{project.make(Kind::SoftwareProject),
                              implementation.make(Kind::ImplementationRevision),
                              workload.make(Kind::WorkloadCase), protocol.make(Kind::BenchmarkProtocol),
                              environment.make(Kind::ExecutionEnvironment)};
        for (std::size_t place = 1; const auto* key : {"implementationDigest", "workloadDigest",
                                                       "protocolDigest", "environmentDigest"}) {
            run.spec.add(key, manifests[place++].digest);
        }
        manifests.push_back(run.make(Kind::BenchmarkRun));
        for (const auto& manifest : manifests) {
            reading.sink.addManifest(manifest, Origin::File);
        }
        reading.sink.addCatalog({.implementations = {{manifests[1].digest, manifests[0].name}}});
    } catch (const InvalidManifest& invalid) {
        reading.log.refuse(
            record.lineOf(record.value),
            joined({record.pointer, std::string("this bench record is unusable, as ") + invalid.what()},
                   ": "));
    }
}

} // namespace

const Format benchRecordFormat{"bench-record", "bench records",
                               "KernelIndex's flat record of one run, from which its manifests follow",
                               DocumentFormat{isBenchRecord, oneByOne<readBenchRecord>}};

} // namespace ks
