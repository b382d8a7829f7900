#pragma once

#include "models/base/byte_source.h"

namespace ks {

/// Turns UTF-16 and UTF-32, with or without a byte-order mark, into UTF-8; anything else passes through.
std::unique_ptr<ByteSource> narrowed(std::unique_ptr<ByteSource> source);

std::string fromWindows1252(std::string_view text);

} // namespace ks
