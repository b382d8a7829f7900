#pragma once

#include "models/base/json_writing.h"
#include "models/base/problem.h"
#include "models/catalog/records/manifest.h"

// Making manifests from other forms of the same facts.
namespace ks {

/// What makes a manifest of ours invalid.
struct InvalidManifest : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// `name` and `title`, in the form and length that a manifest allows.
JsonObject metadataOf(std::string_view name, std::string_view title);
/// Checked and hashed like any that is read. Throws InvalidManifest.
Manifest makeManifest(Kind kind, const JsonObject& metadata, const JsonObject& spec);

/// `Amir M. Mir` gives `amir-m-mir`. It may be empty.
std::string kebabCase(std::string_view text);
/// Lower-case letters, digits and `_`, starting with a letter.
std::string tokenOf(std::string_view text);
/// At most so many characters.
std::string shortened(std::string_view text, std::size_t length);

/// A GPU as KernelIndex records it.
struct Hardware {
    std::string vendor;
    std::string product;
    std::string architecture;

    static Hardware named(std::string_view gpu);
    JsonObject json() const;
    /// An implementation's `support`, where it ran on this GPU.
    JsonObject supportOf(const OperationSpec& operation) const;
};

} // namespace ks
