#pragma once

#include <set>
#include <string>

// Imported text must not become code.
namespace ks::runner {

/// In lower case, with `_` for all but letters, digits and `allowed`.
std::string harmless(std::string_view text, std::string_view allowed = "");

/// Gives each name of a scope once.
class NamePool {
public:
    /// The words have spaces between them.
    explicit NamePool(std::string_view reserved = "");

    /// As near to `wanted` as an identifier can be.
    std::string take(std::string_view wanted);

private:
    std::set<std::string, std::less<>> taken_;
};

} // namespace ks::runner
