#include "models/catalog/records/manifest.h"

#include "models/base/canonical_json.h"
#include "models/base/text.h"
#include "models/catalog/records/spec_decoders.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ks {
namespace {

/// What a summary takes from a manifest's metadata.
struct Metadata {
    std::string title;
    std::optional<std::string> role;
    std::vector<std::string> links;
};

Metadata decodeMetadata(const Field& metadata, Manifest& manifest) {
    std::optional<std::string> role;
    manifest.name = metadata.required("name").text(rules::name);
    manifest.description = metadata.optional("description").optionalText(rules::upTo(2000));
    for (const auto& label : metadata.optional("labels").members()) {
        auto text = label.optionalText(rules::upTo(200));
        if (label.key() == "role") {
            role = std::move(text);
        }
    }
    for (const auto& author : metadata.optional("authors").items()) {
        author.optional("name").text(rules::upTo(200));
        author.optional("github").text(rules::upTo(100));
    }
    std::vector<std::string> links;
    for (const auto& reference : metadata.optional("sourceRefs").items()) {
        links.push_back(reference.required("url").text(rules::httpsUrl));
    }
    const auto title = metadata.optional("title").text(rules::upTo(200));
    return {title.empty() ? manifest.name : title, role, std::move(links)};
}

void decodeSpec(const Field& spec, const Metadata& metadata, Manifest& manifest) {
    const std::string& title = metadata.title;
    switch (manifest.kind) {
    case Kind::OperationSpec:
        manifest.spec = decodeOperation(spec, title);
        break;
    case Kind::WorkloadCase:
        manifest.spec = decodeWorkloadCase(spec, manifest.name);
        break;
    case Kind::WorkloadSuite:
        manifest.spec = decodeWorkloadSuite(spec);
        break;
    case Kind::SoftwareProject:
        manifest.spec = decodeProject(spec, manifest.name);
        break;
    case Kind::ImplementationRevision:
        manifest.spec = decodeImplementation(spec, title, metadata.role);
        std::get<ImplementationSpec>(manifest.spec).links = metadata.links;
        break;
    case Kind::BenchmarkProtocol:
        manifest.spec = decodeProtocol(spec, title);
        break;
    case Kind::ExecutionEnvironment:
        manifest.spec = decodeEnvironment(spec);
        break;
    case Kind::BenchmarkRun:
        manifest.spec = decodeRun(spec, title);
        break;
    default:
        spec.members({});
    }
}

void stampDigest(Manifest& manifest) {
    std::visit(
        [&](auto& spec) {
            if constexpr (requires { spec.summary; }) {
                spec.summary.digest = manifest.digest;
            } else if constexpr (requires { spec.digest; }) {
                spec.digest = manifest.digest;
            }
        },
        manifest.spec);
}

void findUnknownFields(const JsonValue& value, std::vector<std::string_view>& path, Findings& findings) {
    for (const auto& child : value.children()) {
        if (child.decoded && child.childCount == 0) {
            continue;
        }
        path.push_back(value.type == JsonType::Array ? "*" : child.key);
        if (child.decoded) {
            findUnknownFields(child, path, findings);
        } else {
            findings.unknownFields.push_back({&child, fmt::to_string(fmt::join(path, "."))});
        }
        path.pop_back();
    }
}

constexpr std::array<std::string_view, 3> coveredKeys{"apiVersion", "kind", "spec"};

/// The bytes that are hashed are pieces of the whole, so each member is written once.
void writeAndHash(const JsonValue& root, Manifest& manifest) {
    thread_local std::vector<const JsonValue*> members;
    thread_local std::string whole;
    thread_local std::string covered;
    members.clear();
    for (const auto& member : root.children()) {
        members.push_back(&member);
    }
    std::ranges::sort(members, precedesInUtf16, &JsonValue::key);
    whole.clear();
    covered.clear();
    for (const JsonValue* member : members) {
        const auto start = whole.size();
        whole.append(",").append(canonicalString(member->key)).append(":");
        appendCanonical(whole, *member);
        if (std::ranges::count(coveredKeys, member->key) > 0) {
            covered.append(whole, start);
        }
    }
    whole.front() = covered.front() = '{';
    manifest.digest = Digest::of(covered += '}');
    manifest.json = whole += '}';
}

} // namespace

std::string hashedBytes(const JsonValue& manifest) {
    std::array<JsonValue, 3> members;
    JsonValue covered{.type = JsonType::Object, .firstChild = members.data()};
    for (const auto key : coveredKeys) {
        if (const auto* member = manifest.find(key)) {
            members[covered.childCount++] = *member;
        }
    }
    return canonicalJson(covered);
}

std::optional<Manifest> decodeManifest(const Field& field) {
    Findings& findings = field.findings();
    const std::size_t earlierErrors = findings.errors.size();
    field.required("apiVersion").choice({apiVersion});
    const auto kind = field.required("kind").indexIn(kindNames);
    if (!kind) {
        return std::nullopt;
    }

    Manifest manifest{.kind = static_cast<Kind>(*kind)};
    const auto metadata = decodeMetadata(field.required("metadata"), manifest);
    decodeSpec(field.required("spec"), metadata, manifest);
    if (findings.errors.size() > earlierErrors) {
        return std::nullopt;
    }

    if (!std::holds_alternative<ServingSpec>(manifest.spec)) {
        std::vector path{nameOf(manifest.kind)};
        path.reserve(8);
        findUnknownFields(*field.value(), path, findings);
    }
    writeAndHash(*field.value(), manifest);
    stampDigest(manifest);
    return manifest;
}

std::optional<Manifest> decodeManifest(const Field& field, std::initializer_list<Kind> allowed) {
    auto manifest = decodeManifest(field);
    if (manifest && std::ranges::find(allowed, manifest->kind) == allowed.end()) {
        field.fail(fmt::format("a manifest of kind {} belongs here, not {}", nameOf(*allowed.begin()),
                               nameOf(manifest->kind)));
        return std::nullopt;
    }
    return manifest;
}

} // namespace ks
