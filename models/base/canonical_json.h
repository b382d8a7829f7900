#pragma once

#include "models/base/json_value.h"

#include <string>

namespace ks {

/// Appends the RFC 8785 form of `value`.
void appendCanonical(std::string& out, const JsonValue& value);
std::string canonicalJson(const JsonValue& value);
/// The same order and spelling, indented by two spaces for reading.
std::string indentedJson(const JsonValue& value);

/// On one line, in its own order, and with 1.0 kept apart from 1, as Python would read it.
std::string verbatimJson(const JsonValue& value);

/// A finite double as ECMAScript writes it.
std::string canonicalNumber(double number);
/// In quotation marks, escaped.
std::string canonicalString(std::string_view text);
/// The order of keys: by UTF-16 code unit.
bool precedesInUtf16(std::string_view a, std::string_view b);

} // namespace ks
