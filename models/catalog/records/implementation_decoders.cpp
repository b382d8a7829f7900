// The kinds that say whose code ran: projects and implementations.
#include "models/base/canonical_json.h"
#include "models/catalog/records/spec_decoders.h"

#include <algorithm>

namespace ks {
namespace {

/// Sorts and de-duplicates each list of texts, as they are hashed as sets.
void normaliseSets(JsonValue& support) {
    const auto isText = [](const JsonValue& item) { return item.type == JsonType::String; };
    for (auto& list : support.children()) {
        const auto items = list.children();
        if (list.type == JsonType::Array && std::ranges::all_of(items, isText)) {
            std::ranges::sort(items, precedesInUtf16, &JsonValue::text);
            list.childCount -= std::ranges::unique(items, {}, &JsonValue::text).size();
        }
    }
}

void decodeSupport(const Field& support) {
    const auto texts = [](const Field& list, const TextRule& rule) {
        for (const auto& item : list.items()) {
            item.text(rule);
        }
    };
    texts(support.required("hardwareArchitectures"), rules::token);
    texts(support.required("dtypes"), rules::token);
    texts(support.optional("productsTested"), rules::upTo(100));
    texts(support.optional("axes"), rules::upTo(200));
    texts(support.optional("layouts"), rules::upTo(50));
    // Findings point at nodes, which must stay where they are.
    if (support && support.findings().errors.empty()) {
        normaliseSets(*support.value());
    }
}

void decodeBuildVariant(const Field& variant) {
    variant.required("name").text(rules::name);
    const Field install = variant.required("install");
    install.required("kind").choice({"git", "pip", "package", "container", "source"});
    install.optional("repository").text(rules::httpsUrl);
    install.optional("commit").text(rules::commit);
    install.optional("package").text(rules::upTo(200));
    install.optional("version").text(rules::upTo(100));
    install.optional("command").text(rules::upTo(1000));
    for (const auto& requirement : variant.optional("requirements").members()) {
        requirement.text(rules::upTo(200));
    }
}

std::optional<std::string> decodeLicense(const Field& licensing) {
    const Field evidence = licensing.optional("evidence");
    evidence.required("path").text(rules::upTo(500));
    evidence.optional("digest").digest();
    const auto declared = licensing.optional("declared").optionalText(rules::upTo(200));
    const auto concluded = licensing.optional("concluded").optionalText(rules::upTo(200));
    return concluded ? concluded : declared;
}

} // namespace

Project decodeProject(const Field& spec, const std::string& slug) {
    const auto kind = spec.optional("kind").choice({"library", "individual", "vendor"});
    spec.optional("repository").text(rules::httpsUrl);
    spec.optional("homepage").text(rules::httpsUrl);
    const Field host = spec.optional("host");
    host.required("kind").choice({"github", "huggingface", "gitlab", "other"});
    host.required("id").text(rules::upTo(200));
    for (const auto& package : spec.optional("packages").items()) {
        package.required("ecosystem").text(rules::token);
        package.required("name").text(rules::upTo(200));
    }
    return {slug, spec.required("name").text(rules::upTo(200)),
            kind.empty() ? std::nullopt : std::optional(kind)};
}

ImplementationSpec decodeImplementation(const Field& spec, const std::string& title,
                                        const std::optional<std::string>& role) {
    ImplementationSpec implementation{.summary = {.title = title, .role = role}};
    const Field revision = spec.required("projectRevision");
    implementation.repository = revision.optional("repository").optionalText(rules::httpsUrl);
    const auto commit = revision.optional("commit").optionalText(rules::commit);
    const auto version = revision.optional("version").optionalText(rules::upTo(100));
    implementation.summary.revision = commit ? commit : version;
    revision.optional("treeDigest").digest();
    spec.required("operation").required("specDigest").digest();

    const Field callable = spec.required("callable");
    implementation.summary.language = callable.required("language").text(rules::token);
    callable.optional("path").text(rules::upTo(500));
    callable.optional("symbol").text(rules::upTo(200));
    implementation.summary.interface = callable.optional("interface").optionalText(rules::token);

    if (const Field source = spec.optional("source")) {
        implementation.source =
            Artifact{"source", source.required("contentDigest").digest().value_or(Digest()),
                     source.optional("fileName").optionalText(rules::upTo(200)),
                     source.optional("sizeBytes").integer(positive)};
    }
    implementation.summary.hasSource = implementation.source || implementation.repository;
    for (const auto& variant : spec.optional("buildVariants").items()) {
        decodeBuildVariant(variant);
        implementation.summary.installable = true;
    }
    implementation.summary.license = decodeLicense(spec.required("licensing"));
    decodeSupport(spec.required("support"));
    return implementation;
}

} // namespace ks
