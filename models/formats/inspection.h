#pragma once

#include "models/base/input.h"
#include "models/catalog/records/manifest.h"

namespace ks {

struct FoundManifest {
    std::string file;
    Kind kind = Kind::OperationSpec;
    std::string name;
    Digest digest;
};

struct Inspection {
    std::vector<FoundManifest> manifests; ///< The good ones, each once for a file, in order.
    std::vector<Problem> problems;
};

/// Reads and checks files without a library.
Inspection inspect(std::span<const Input> inputs, Severity unknownFields);

} // namespace ks
