#include "models/formats/manifest_writing.h"

#include "models/base/json_parser.h"
#include "models/base/text.h"
#include "models/hardware/gpu_identity.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {

JsonObject metadataOf(std::string_view name, std::string_view title) {
    const auto slug = kebabCase(name);
    return JsonObject().add("name", slug.empty() ? "unnamed" : slug).add("title", shortened(title, 200));
}

Manifest makeManifest(Kind kind, const JsonObject& metadata, const JsonObject& spec) {
    const auto text = JsonObject()
                          .add("apiVersion", apiVersion)
                          .add("kind", nameOf(kind))
                          .add("metadata", metadata)
                          .add("spec", spec)
                          .text();
    JsonParser parser;
    const auto root = parser.parse(text);
    if (!root) {
        throw InvalidManifest(root.error().message);
    }
    if (const auto* duplicate = findDuplicateKey(**root)) {
        throw InvalidManifest(excerpt(duplicate->key) + " is given twice, in different letter case");
    }
    Findings findings;
    auto manifest = decodeManifest(Field(*root, findings));
    if (!manifest) {
        const auto& error = findings.errors.front();
        throw InvalidManifest(fmt::format("it gives no valid {} ({}: {})", nameOf(kind),
                                          pointerTo(**root, *error.at).value_or(""), error.text));
    }
    return std::move(*manifest);
}

std::string kebabCase(std::string_view text) {
    auto plain = lowered(text);
    std::ranges::replace_if(
        plain, [](char c) { return !isLowerLetter(c) && !isDigit(c); }, ' ');
    const auto words = split(plain, " ");
    return joined({words.begin(), words.end()}, "-").substr(0, 100);
}

std::string tokenOf(std::string_view text) {
    auto token = lowered(text);
    std::ranges::replace_if(
        token, [](char c) { return !isLowerLetter(c) && !isDigit(c); }, '_');
    return !token.empty() && isLowerLetter(token.front()) ? token : "x_" + token;
}

std::string shortened(std::string_view text, std::size_t length) {
    std::string_view rest = text;
    for (std::size_t i = 0; i < length && !rest.empty(); ++i) {
        takeCodePoint(rest);
    }
    return std::string(text.substr(0, text.size() - rest.size()));
}

Hardware Hardware::named(std::string_view gpu) {
    constexpr std::array known{std::pair{"B200", "sm_100"}, std::pair{"GB200", "sm_100"},
                               std::pair{"H200", "sm_90"}, std::pair{"H100", "sm_90"},
                               std::pair{"A100", "sm_80"}};
    const auto product = replaced(gpu, "_", " ");
    for (const auto& [name, architecture] : known) {
        // Its cards and sizes of memory are other GPUs, but of the same architecture.
        if (isSameGpu(replaced(replaced(plainGpuName(gpu), " pcie", ""), " 40gb", ""), name)) {
            return {"nvidia",
                    plainGpuName(gpu) == plainGpuName(name) ? fmt::format("NVIDIA {}", name) : product,
                    architecture};
        }
    }
    // The leaderboard leaves its own maker's name out.
    return {lowered(gpu).starts_with("amd") ? "amd" : "nvidia", product, "unknown"};
}

JsonObject Hardware::json() const {
    return JsonObject().add("vendor", vendor).add("product", product).add("architecture", architecture);
}

JsonObject Hardware::supportOf(const OperationSpec& operation) const {
    std::vector<std::string> dtypes;
    std::ranges::transform(operation.inputs, std::back_inserter(dtypes), &Argument::dtype);
    return JsonObject()
        .add("hardwareArchitectures", std::vector{architecture})
        .add("productsTested", std::vector{product})
        .add("dtypes", dtypes);
}

} // namespace ks
