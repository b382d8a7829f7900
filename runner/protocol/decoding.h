#pragma once

#include "models/base/axes.h"
#include "models/base/field.h"
#include "models/base/problem.h"

#include <functional>

namespace ks {
class JsonObject;
}

namespace ks::runner {

/// In a file that people edit, a field that no decoder asks for is a slip of the pen.
enum class UnknownFields { Refuse, Ignore };

struct Document {
    std::string_view text;
    std::string file;
    std::int64_t firstLine = 1;
    UnknownFields unknownFields = UnknownFields::Ignore;
};

/// Parses one JSON document and hands it to `decode`. The problem is the first fault that either finds.
Result<Done> decodeDocument(const Document& document, const std::function<void(const Field&)>& decode);

/// `file:line: message`
std::string placed(const Problem& problem);

/// A number, or true or false as 1 or 0.
std::optional<double> decodeScalar(const Field& value);
Axes decodeAxes(const Field& axes);
JsonObject objectOf(const Axes& axes);

} // namespace ks::runner
