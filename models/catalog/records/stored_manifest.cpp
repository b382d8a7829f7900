#include "models/catalog/records/stored_manifest.h"

#include "models/base/canonical_json.h"
#include "models/base/json_parser.h"
#include "models/base/text.h"

#include <fmt/format.h>

namespace ks {
namespace {

void flatten(const JsonValue& value, const std::string& path, std::vector<SpecValue>& values) {
    if (value.type != JsonType::Object) {
        values.push_back(
            {path, value.type == JsonType::String ? std::string(value.text) : canonicalJson(value)});
        return;
    }
    for (const auto& member : value.children()) {
        flatten(member, joined({path, std::string(member.key)}, "."), values);
    }
}

} // namespace

StoredManifest StoredManifest::from(std::string json) {
    StoredManifest manifest{.json = std::move(json)};
    JsonParser parser;
    if (const auto root = parser.parse(manifest.json)) {
        manifest.hashedBytes = ks::hashedBytes(**root);
        if (const auto* spec = (*root)->find("spec")) {
            flatten(*spec, "", manifest.values);
        }
        Findings findings;
        manifest.decoded = decodeManifest(Field(*root, findings));
    }
    manifest.computed = Digest::of(manifest.hashedBytes);
    return manifest;
}

std::string RunManifests::bundleJson() const {
    const auto part = [](const std::optional<StoredManifest>& manifest) {
        return manifest && manifest->decoded ? std::string_view(manifest->json) : "null";
    };
    return fmt::format(R"({{"run":{},"protocol":{},"environment":{}}})", part(run), part(protocol),
                       part(environment));
}

} // namespace ks
