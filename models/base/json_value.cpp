#include "models/base/json_value.h"

#include "models/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <memory>
#include <stdexcept>
#include <unordered_set>
#include <utility>

namespace ks {
namespace {

/// Keys of one length mostly differ in their last letter, which spares the call that compares them.
bool same(std::string_view a, std::string_view b) {
    return a.size() == b.size() && (a.empty() || (a.back() == b.back() && a == b));
}

const JsonValue* duplicateAmong(std::span<const JsonValue> members) {
    constexpr std::size_t fewEnoughToPair = 64;
    if (members.size() > fewEnoughToPair) {
        std::unordered_set<std::string_view> keys;
        for (const auto& member : members) {
            if (!keys.insert(member.key).second) {
                return &member;
            }
        }
        return nullptr;
    }
    // Only a key that shares its length and its last letter with an earlier one is compared.
    std::bitset<1024> marks;
    for (std::size_t i = 0; i < members.size(); ++i) {
        const auto key = members[i].key;
        auto mark = marks[key.empty() ? 0
                                      : (key.size() * 32 + static_cast<unsigned char>(key.back()) % 32) %
                                            marks.size()];
        if (mark && std::ranges::any_of(members.first(i),
                                        [&](const JsonValue& earlier) { return same(earlier.key, key); })) {
            return &members[i];
        }
        mark = true;
    }
    return nullptr;
}

} // namespace

JsonValue* JsonValue::find(std::string_view name) const {
    if (type != JsonType::Object) {
        return nullptr;
    }
    for (auto& member : children()) {
        if (same(member.key, name)) {
            return &member;
        }
    }
    return nullptr;
}

SyntaxError SyntaxError::tooDeep(std::int64_t line) {
    return {line, fmt::format("nested more than {} levels deep, which is the limit", maxNesting)};
}

JsonArena::JsonArena() : reused_(std::size_t{64} * 1024), memory_(reused_.data(), reused_.size()) {}

void JsonArena::clear() {
    memory_.release();
    values_ = 0;
}

JsonValue* JsonArena::allocate(std::size_t count) {
    values_ += count;
    if (values_ > maxValuesPerDocument) {
        throw std::length_error("more than 8 million values in one document, which is the limit");
    }
    auto* values = static_cast<JsonValue*>(memory_.allocate(count * sizeof(JsonValue), alignof(JsonValue)));
    std::uninitialized_default_construct_n(values, count);
    return values;
}

std::string_view JsonArena::keep(std::string_view text) {
    auto* copy = static_cast<char*>(memory_.allocate(text.size(), 1));
    std::ranges::copy(text, copy);
    return {copy, text.size()};
}

void JsonBuilder::add(JsonValue value) {
    if (pending_.size() > maxValuesPerDocument) {
        arena_.allocate(pending_.size()); // Refuses now what closing the container would refuse.
    }
    value.key = std::exchange(key_, {});
    pending_.push_back(value);
}

void JsonBuilder::open(JsonType type, std::uint32_t line) {
    open_.push_back(pending_.size());
    add({.type = type, .line = line});
}

const JsonValue& JsonBuilder::close() {
    const std::size_t at = open_.back();
    open_.pop_back();
    const auto children = std::span(pending_).subspan(at + 1);
    pending_[at].childCount = children.size();
    pending_[at].firstChild = arena_.allocate(children.size());
    std::ranges::copy(children, pending_[at].firstChild);
    pending_.resize(at + 1);
    return pending_[at];
}

JsonValue* JsonBuilder::finish() {
    JsonValue* root = arena_.allocate(1);
    if (!pending_.empty()) {
        *root = pending_.front();
    }
    return root;
}

const JsonValue* findDuplicateKey(const JsonValue& value) {
    if (value.type == JsonType::Object) {
        if (const auto* duplicate = duplicateAmong(value.children())) {
            return duplicate;
        }
    }
    for (const auto& child : value.children()) {
        if (child.childCount == 0) {
            continue;
        }
        if (const auto* duplicate = findDuplicateKey(child)) {
            return duplicate;
        }
    }
    return nullptr;
}

std::optional<std::string> pointerTo(const JsonValue& root, const JsonValue& target) {
    if (&root == &target) {
        return "";
    }
    for (const auto& child : root.children()) {
        if (const auto rest = pointerTo(child, target)) {
            const auto step = root.type == JsonType::Array
                                  ? std::to_string(&child - root.firstChild)
                                  : replaced(replaced(child.key, "~", "~0"), "/", "~1");
            return fmt::format("/{}{}", step, *rest);
        }
    }
    return std::nullopt;
}

} // namespace ks
