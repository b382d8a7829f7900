#pragma once

#include "models/catalog/records/manifest.h"

namespace ks {

/// One value of a manifest's spec, under its dotted path.
struct SpecValue {
    std::string path;
    std::string text;
};

/// A manifest as read back from a library, hashed afresh.
struct StoredManifest {
    std::string json;
    std::string hashedBytes;
    Digest computed;
    std::optional<Manifest> decoded; ///< Empty if the stored text is damaged.
    std::vector<SpecValue> values;

    static StoredManifest from(std::string json);

    template <class Spec>
    const Spec* spec() const {
        return decoded ? std::get_if<Spec>(&decoded->spec) : nullptr;
    }
};

/// The manifests that one run stands on, as far as the library has them.
struct RunManifests {
    std::optional<StoredManifest> run;
    std::optional<StoredManifest> protocol;
    std::optional<StoredManifest> environment;
    std::optional<StoredManifest> workload;
    std::optional<StoredManifest> operation;
    std::optional<StoredManifest> implementation;

    /// The run bundle, `{run, protocol, environment}`, with null for what is missing or damaged.
    std::string bundleJson() const;
};

template <class Spec>
const Spec* specOf(const std::optional<StoredManifest>& manifest) {
    return manifest ? manifest->spec<Spec>() : nullptr;
}

} // namespace ks
