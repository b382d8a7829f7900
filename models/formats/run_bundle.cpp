#include "models/formats/run_bundle.h"

#include "models/catalog/records/comparison_key.h"

#include <fmt/format.h>

namespace ks {

void RunBundle::addTo(RecordSink& sink, Origin origin) const {
    for (const auto* manifest : {&run, protocol.get(), environment.get()}) {
        sink.addManifest(*manifest, origin);
    }
}

std::optional<RunBundle> decodeRunBundle(const Field& field, ManifestMemo* memo) {
    const auto shared = [&](const char* name, Kind kind) {
        return memo != nullptr ? memo->decode(field.required(name), kind)
                               : decodeShared(field.required(name), kind);
    };
    auto run = decodeManifest(field.required("run"), {Kind::BenchmarkRun});
    auto protocol = shared("protocol", Kind::BenchmarkProtocol);
    auto environment = shared("environment", Kind::ExecutionEnvironment);
    if (!run || !protocol || !environment) {
        return std::nullopt;
    }
    const Field spec = field.optional("run").optional("spec");
    checkStatedDigest(spec.optional("protocolDigest"), *protocol);
    checkStatedDigest(spec.optional("environmentDigest"), *environment);
    return RunBundle{std::move(*run), std::move(protocol), std::move(environment)};
}

void checkStatedDigest(const Field& stated, const Manifest& manifest) {
    if (const auto digest = stated.digest(); digest && *digest != manifest.digest) {
        stated.fail(fmt::format("digest mismatch: {} is stated, but the {} hashes to {}. The record was "
                                "changed; get it again from its source",
                                digest->text(), nameOf(manifest.kind), manifest.digest.text()));
    }
}

std::optional<std::string> keyMismatch(std::string_view stated, const RunRecord& run,
                                       const Workload& workload) {
    const Digest key = comparisonKey(run, workload);
    if (key.startsWith(stated)) {
        return std::nullopt;
    }
    return fmt::format("comparison key mismatch: sha256:{} is stated for run {}, but its manifests give {}. "
                       "Get the record again from its source",
                       stated, run.digest.brief(), key.text());
}

} // namespace ks
