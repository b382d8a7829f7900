#include "models/base/address.h"

#include "models/base/text.h"

#include <regex>

namespace ks {

std::optional<std::string> addressFault(const std::string& address) {
    constexpr std::size_t longest = 2000;
    // A user, a host, a port and the rest.
    static const std::regex form(
        R"(https?://([^/?#@\s]*@)?([^/?#@:\s\[\]]+|\[[0-9a-f:.]+\])(:\d{0,5})?([/?#]\S*)?)",
        std::regex::icase);
    if (address.size() <= longest && std::regex_match(address, form)) {
        return std::nullopt;
    }
    return excerpt(address) + " is not an address that starts with https:// or http://";
}

} // namespace ks
