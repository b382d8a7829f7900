#include "runner/protocol/decoding.h"

#include "models/base/axes.h"
#include "models/base/json_parser.h"
#include "models/base/json_writing.h"
#include "models/base/text.h"

#include <fmt/format.h>

namespace ks::runner {
namespace {

const JsonValue* findUnknown(const JsonValue& value) {
    for (const auto& child : value.children()) {
        if (const JsonValue* unknown = child.decoded ? findUnknown(child) : &child) {
            return unknown;
        }
    }
    return nullptr;
}

} // namespace

Result<Done> decodeDocument(const Document& document, const std::function<void(const Field&)>& decode) {
    thread_local JsonArena arena;
    const auto parsed = parseLocated(document.text, arena, document.firstLine);
    if (!parsed) {
        return Problem{.file = document.file, .line = parsed.error().line, .message = parsed.error().message};
    }
    JsonValue& root = **parsed;
    const auto faultAt = [&](const JsonValue& node, const std::string& message) {
        return Problem{.file = document.file,
                       .line = node.line != 0 ? node.line : document.firstLine,
                       .message = joined({printable(pointerTo(root, node).value_or("")), message}, ": ")};
    };
    if (const JsonValue* duplicate = findDuplicateKey(root)) {
        return faultAt(*duplicate, "this key appears twice; keep one");
    }
    Findings findings;
    decode(Field(&root, findings));
    if (!findings.errors.empty()) {
        return faultAt(*findings.errors.front().at, findings.errors.front().text);
    }
    if (const auto* unknown = document.unknownFields == UnknownFields::Refuse ? findUnknown(root) : nullptr) {
        return faultAt(*unknown, "there is no such field here; check its spelling");
    }
    return Done{};
}

std::string placed(const Problem& problem) {
    return joined(
        {problem.line ? fmt::format("{}:{}", problem.file, *problem.line) : problem.file, problem.message},
        ": ");
}

std::optional<double> decodeScalar(const Field& value) {
    const bool isFlag = value && value.value()->type == JsonType::Boolean;
    return isFlag ? std::optional(*value.boolean() ? 1.0 : 0.0) : value.number();
}

Axes decodeAxes(const Field& axes) {
    Axes values;
    for (const auto& axis : axes.members({.accepts = isAxisName, .expected = "letters, digits and _"})) {
        values.push_back({loweredAscii(axis.key()), axis.integer().value_or(0)});
    }
    return values;
}

JsonObject objectOf(const Axes& axes) {
    JsonObject object;
    for (const auto& axis : axes) {
        object.add(axis.name, axis.value);
    }
    return object;
}

} // namespace ks::runner
