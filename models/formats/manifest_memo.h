#pragma once

#include "models/records/manifest.h"

#include <unordered_map>

namespace ks {

/// Decodes the manifests that an export repeats with every run. A copy that equals an earlier one, value for
/// value, has that one's digest, and telling so is far quicker than hashing it again.
class ManifestMemo {
public:
    std::optional<Manifest> decode(const Field& field, Kind kind);

private:
    std::unordered_map<std::string, Manifest> known_; ///< By every key and value, in the order written.
    std::string spelling_;
};

} // namespace ks
