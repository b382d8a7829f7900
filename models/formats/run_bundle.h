#pragma once

#include "models/formats/manifest_memo.h"
#include "models/formats/record_sink.h"

namespace ks {

/// `{run, protocol, environment}`, whose digests agree.
struct RunBundle {
    Manifest run;
    ManifestPtr protocol;
    ManifestPtr environment;

    const RunRecord& record() const { return std::get<RunSpec>(run.spec).summary; }
    void addTo(RecordSink& sink, Origin origin) const;
};

std::optional<RunBundle> decodeRunBundle(const Field& field, ManifestMemo* memo = nullptr);

/// Fails `stated`, if it is there, unless it is the digest that `manifest` has.
void checkStatedDigest(const Field& stated, const Manifest& manifest);

/// What is wrong with a stated comparison key, given as its first hex digits, or all.
std::optional<std::string> keyMismatch(std::string_view stated, const RunRecord& run,
                                       const Workload& workload);

} // namespace ks
