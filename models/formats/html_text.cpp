#include "models/formats/html_text.h"

#include "models/base/byte_source.h"
#include "models/base/text.h"

#include <libxml/HTMLparser.h>

#include <algorithm>
#include <memory>

namespace ks {
namespace {

std::string_view textOfXml(const xmlChar* text) {
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

bool isNamed(const xmlNode& node, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, textOfXml(node.name)) != names.end();
}

void appendFlowing(std::string& out, std::string_view text) {
    for (const char c : text) {
        if (c != ' ' && c != '\n' && c != '\t') {
            out += c;
        } else if (!out.ends_with(' ')) {
            out += ' ';
        }
    }
}

/// libxml2 limits the depth, which bounds this recursion.
void appendNodes(std::string& out, const xmlNode* node, bool preformatted) {
    for (; node != nullptr; node = node->next) {
        if (node->type == XML_TEXT_NODE) {
            preformatted ? void(out += textOfXml(node->content))
                         : appendFlowing(out, textOfXml(node->content));
        } else if (node->type == XML_ELEMENT_NODE && !isNamed(*node, {"script", "style", "svg"})) {
            const bool isInline =
                isNamed(*node, {"a", "b", "code", "em", "i", "small", "span", "strong", "time", "wbr"});
            out += isInline ? "" : "\n";
            appendNodes(out, node->children, preformatted || isNamed(*node, {"pre"}));
            out += isInline ? "" : "\n";
        }
    }
}

} // namespace

std::string textOfHtml(const std::string& html) {
    // The tree takes up to fifty times the text's size.
    if (html.size() > 16 * mebibyte) {
        throw UnreadableInput(
            "this saved page is larger than 16 MiB, which is the limit. Copy the page as text instead");
    }
    constexpr int options = HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                            HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC;
    const std::unique_ptr<xmlDoc, decltype(&xmlFreeDoc)> document(
        htmlReadMemory(html.data(), static_cast<int>(html.size()), nullptr, "UTF-8", options), xmlFreeDoc);
    std::string text;
    if (document) {
        appendNodes(text, document->children, false);
    }
    return text;
}

} // namespace ks
