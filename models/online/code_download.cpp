#include "models/online/code_download.h"

#include "models/base/json_parser.h"
#include "models/base/text.h"

#include <fmt/format.h>

namespace ks {
namespace {

/// A reply also lists the implementation's runs, and what changed since its last revision.
constexpr std::size_t maxReplyBytes = 32 * mebibyte;

/// People give the site's address or that of its API.
std::string addressOf(std::string_view site, const std::string& slug) {
    for (const std::string_view end : {"/", "/api/v1"}) {
        site.remove_suffix(site.ends_with(end) ? end.size() : 0);
    }
    return fmt::format("{}/api/v1/implementations/{}?include=source", site, percentEncoded(slug));
}

Result<PublishedCode, std::string> decodeReply(const std::string& body, const Digest& expected) {
    JsonParser parser;
    const auto root = parser.parse(body);
    if (!root || (*root)->find("sourceCode") == nullptr) {
        return std::string("the reply is not one of KernelIndex's API. Check the site's address");
    }
    Findings ignored;
    const Field code = Field(*root, ignored).nullable("sourceCode");
    auto content = code.nullable("content").optionalText();
    if (!content) {
        return std::string("the site has no code for this implementation");
    }
    if (const auto digest = Digest::of(*content); digest != expected) {
        return fmt::format(
            "the code has the digest {}, where the run's manifest says {}, so it was not kept. The "
            "site may serve a later revision under the same name",
            digest.brief(), expected.brief());
    }
    return PublishedCode{expected, std::move(*content),
                         code.nullable("license").optionalText(rules::upTo(200)),
                         code.nullable("attribution").nullable("text").optionalText(rules::upTo(500)),
                         Instant::at(currentTime())};
}

} // namespace

Result<PublishedCode> downloadCode(const std::string& site, const RunCode& code,
                                   std::chrono::milliseconds patience, const Monitor& monitor) {
    if (!code.file || !code.slug) {
        return Problem{.message =
                           "the library doesn't know under which name the site has this code. Update the "
                           "catalog, or import its export again"};
    }
    const auto address = addressOf(site, *code.slug);
    const auto reply = fetch(address, {maxReplyBytes, patience}, {monitor.stop});
    if (!reply && reply.error().cancelled) {
        throw Cancelled();
    }
    if (!reply) {
        return Problem{.file = address, .message = reply.error().message};
    }
    auto decoded = decodeReply(reply->body, code.file->digest);
    return decoded ? Result<PublishedCode>(std::move(*decoded))
                   : Problem{.file = address, .message = decoded.error()};
}

} // namespace ks
