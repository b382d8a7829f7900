#include "models/formats/inspection.h"

#include "models/base/text.h"
#include "models/formats/read_records.h"

#include <set>
#include <unordered_map>

namespace ks {
namespace {

class Lister : public RecordSink {
public:
    explicit Lister(std::string file) : file_(std::move(file)) {}

    void addManifest(const Manifest& manifest, Origin /*origin*/) override {
        if (seen_.emplace(manifest.digest, manifest.name).second) {
            found_.push_back({file_, manifest.kind, manifest.name, manifest.digest});
        }
        if (const auto* workload = std::get_if<WorkloadSpec>(&manifest.spec)) {
            workloads_.emplace(manifest.digest, workload->summary);
        }
    }
    void addPage(const RunPage& /*page*/) override {}
    void addCatalog(const CatalogColumns& /*catalog*/) override {}
    NoteArrival addNote(const Note& /*note*/) override { return NoteArrival::Added; }

    std::optional<Workload> findWorkload(const Digest& digest) override {
        const auto found = workloads_.find(digest);
        return found != workloads_.end() ? std::optional(found->second) : std::nullopt;
    }

    const std::vector<FoundManifest>& found() const { return found_; }

private:
    std::string file_;
    std::vector<FoundManifest> found_;
    std::set<std::pair<Digest, std::string>> seen_;
    std::unordered_map<Digest, Workload> workloads_;
};

} // namespace

Inspection inspect(std::span<const Input> inputs, Severity unknownFields) {
    Inspection inspection;
    for (const auto& input : expandFolders(inputs, inspection.problems)) {
        Lister lister(input.name);
        const auto report = readRecords(input, lister, unknownFields);
        inspection.problems.insert(inspection.problems.end(), report.problems.begin(), report.problems.end());
        if (report.outcome != ReadOutcome::Read) {
            continue;
        }
        inspection.manifests.insert(inspection.manifests.end(), lister.found().begin(), lister.found().end());
    }
    if (inspection.manifests.empty() && inspection.problems.empty() && !inputs.empty()) {
        inspection.problems.push_back(
            {.file = inputs.front().name, .message = "no manifests were found here"});
    }
    return inspection;
}

} // namespace ks
