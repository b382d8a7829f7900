#include "models/formats/manifest_memo.h"

#include <algorithm>

namespace ks {
namespace {

constexpr std::size_t mostRemembered = 4096;
constexpr std::size_t longestRemembered = 8192;

std::size_t lengthOf(const JsonValue& value) {
    std::size_t length = 2 * sizeof(std::uint32_t) + 1 + value.key.size() +
                         (value.type == JsonType::Number ? sizeof value.number : value.text.size());
    for (const auto& child : value.children()) {
        length += lengthOf(child);
    }
    return length;
}

/// Each text follows its length, and each container has its count, so no two documents are spelled alike.
void spell(const JsonValue& value, char*& next) {
    const auto put = [&](const void* bytes, std::size_t count) {
        next = std::copy_n(static_cast<const char*>(bytes), count, next);
    };
    const std::array sizes{
        static_cast<std::uint32_t>(value.key.size()),
        static_cast<std::uint32_t>(value.type == JsonType::String ? value.text.size() : value.childCount)};
    *next++ = static_cast<char>(static_cast<int>(value.type) * 2 + (value.boolean ? 1 : 0));
    put(sizes.data(), sizeof sizes);
    put(value.key.data(), value.key.size());
    value.type == JsonType::Number ? put(&value.number, sizeof value.number)
                                   : put(value.text.data(), value.text.size());
    for (const auto& child : value.children()) {
        spell(child, next);
    }
}

} // namespace

ManifestPtr decodeShared(const Field& field, Kind kind) {
    auto manifest = decodeManifest(field, {kind});
    return manifest ? std::make_shared<const Manifest>(std::move(*manifest)) : nullptr;
}

ManifestPtr ManifestMemo::decode(const Field& field, Kind kind) {
    const std::size_t length = field ? lengthOf(*field.value()) : 0;
    if (length == 0 || length > longestRemembered) {
        return decodeShared(field, kind);
    }
    spelling_.resize(length);
    char* next = spelling_.data();
    spell(*field.value(), next);
    if (const auto found = known_.find(spelling_); found != known_.end() && found->second->kind == kind) {
        return found->second;
    }
    const auto unknownBefore = field.findings().unknownFields.size();
    auto manifest = decodeShared(field, kind);
    // One with an unknown field must be reported each time.
    if (manifest && field.findings().errors.empty() &&
        field.findings().unknownFields.size() == unknownBefore && known_.size() < mostRemembered) {
        known_.emplace(spelling_, manifest);
    }
    return manifest;
}

} // namespace ks
