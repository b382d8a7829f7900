#pragma once

#include "models/catalog/records/manifest.h"

#include <memory>
#include <unordered_map>

namespace ks {

using ManifestPtr = std::shared_ptr<const Manifest>;

/// Null when it is absent, of another kind, or has an error.
ManifestPtr decodeShared(const Field& field, Kind kind);

/// Decodes the manifests that an export repeats with every run. A copy that equals an earlier one, value for
/// value, has that one's digest, and telling so is far quicker than hashing it again.
class ManifestMemo {
public:
    ManifestPtr decode(const Field& field, Kind kind);

private:
    std::unordered_map<std::string, ManifestPtr> known_; ///< By every key and value, in the order written.
    std::string spelling_;
};

} // namespace ks
