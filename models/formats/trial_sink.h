#pragma once

#include "models/formats/record_sink.h"
#include "models/trials/trial.h"

namespace ks {

/// Keeps a file's trials, and lets its other records pass.
class TrialSink : public RecordSink {
public:
    void addManifest(const Manifest& /*manifest*/, Origin /*origin*/) override {}
    void addPage(const RunPage& /*page*/) override {}
    void addCatalog(const CatalogColumns& /*catalog*/) override {}
    NoteArrival addNote(const Note& /*note*/) override { return NoteArrival::Known; }
    std::optional<Workload> findWorkload(const Digest& /*digest*/) override { return std::nullopt; }
    void addTrial(TracedTrial&& traced) override { trials.push_back(std::move(traced)); }

    std::vector<TracedTrial> trials;
};

} // namespace ks
