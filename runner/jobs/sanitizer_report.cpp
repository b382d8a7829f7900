#include "runner/jobs/sanitizer_report.h"

#include "models/base/text.h"

#include <fmt/format.h>
#include <libxml/parser.h>

#include <algorithm>

namespace ks::runner {
namespace {

/// Its child elements of that name, or with none all of them. `node` may be null.
std::vector<xmlNode*> childrenOf(xmlNode* node, std::string_view name = "") {
    std::vector<xmlNode*> found;
    for (xmlNode* child = xmlFirstElementChild(node); child != nullptr;
         child = xmlNextElementSibling(child)) {
        if (name.empty() || name == reinterpret_cast<const char*>(child->name)) {
            found.push_back(child);
        }
    }
    return found;
}

xmlNode* nodeAt(xmlNode* node, std::string_view path) {
    for (const auto name : split(path, "/")) {
        const auto found = childrenOf(node, name);
        node = found.empty() ? nullptr : found.front();
    }
    return node;
}

std::string textAt(xmlNode* node, std::string_view path) {
    const std::unique_ptr<xmlChar, xmlFreeFunc> text(xmlNodeGetContent(nodeAt(node, path)), xmlFree);
    return std::string(text ? trimmed(reinterpret_cast<const char*>(text.get())) : "");
}

/// Every place in the device's code that a record names, the innermost first. libxml2 limits the depth.
void addPlaces(xmlNode* node, std::vector<xmlNode*>& places) {
    if (nodeAt(node, "path") != nullptr) {
        places.push_back(node);
    }
    for (xmlNode* child : childrenOf(node)) {
        if (child != nodeAt(node, "hostStack")) {
            addPlaces(child, places);
        }
    }
}

std::string threadOf(xmlNode* record) {
    const auto triple = [&](std::string_view path) {
        xmlNode* node = nodeAt(record, path);
        return joined({textAt(node, "x"), textAt(node, "y"), textAt(node, "z")}, ",");
    };
    return triple("who/threadIdx").empty()
               ? ""
               : fmt::format("thread ({}) of block ({})", triple("who/threadIdx"), triple("who/blockIdx"));
}

/// With what is the same for every thread that met it.
Problem findingOf(xmlNode* record, const JobPlan& plan) {
    std::vector<xmlNode*> places;
    addPlaces(record, places);
    // A fault inside a header shows at the user's call of it.
    std::ranges::stable_partition(
        places, [&](xmlNode* place) { return plan.originalOf(textAt(place, "path")).has_value(); });
    xmlNode* place = places.empty() ? nodeAt(record, "where") : places.front();
    std::vector<std::string> sides; // Of a race.
    for (xmlNode* side : childrenOf(nodeAt(record, "what"))) {
        if (const auto line = textAt(side, "where/line"); !line.empty()) {
            sides.push_back(fmt::format("{} at line {}", lowered(textAt(side, "direction")), line));
        }
    }
    const auto path = textAt(place, "path");
    const auto what = textAt(record, "what/text");
    const auto function = textAt(place, "func");
    return {lowered(textAt(record, "level")) == "warning" ? Severity::Warning : Severity::Error,
            path.empty() ? "compute-sanitizer" : plan.originalOf(path).value_or(path).string(),
            parseInteger(textAt(place, "line")),
            joined({what.empty() ? textAt(record, "kind") : what, joined(sides, " and "),
                    function.empty() ? "" : "in " + function},
                   ", ")};
}

} // namespace

std::vector<Problem> findingsIn(const std::string& xml, const JobPlan& plan) {
    const std::unique_ptr<xmlDoc, decltype(&xmlFreeDoc)> document(
        xmlReadMemory(xml.data(), static_cast<int>(xml.size()), nullptr, nullptr,
                      XML_PARSE_RECOVER | XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING),
        xmlFreeDoc);
    std::vector<Problem> findings;
    std::vector<std::pair<std::string, std::int64_t>>
        witnesses; // Of each: its first thread, and its records.
    for (xmlNode* record : childrenOf(xmlDocGetRootElement(document.get()), "record")) {
        const Problem found = findingOf(record, plan);
        const auto known = std::ranges::find_if(findings, [&](const Problem& one) {
            return one.file == found.file && one.line == found.line && one.message == found.message;
        });
        if (known != findings.end()) {
            ++witnesses[static_cast<std::size_t>(known - findings.begin())].second;
        } else {
            findings.push_back(found);
            witnesses.emplace_back(threadOf(record), 1);
        }
    }
    for (std::size_t i = 0; i < findings.size(); ++i) {
        const auto& [thread, count] = witnesses[i];
        findings[i].message = joined({findings[i].message, thread.empty() ? "" : "by " + thread,
                                      count > 1 ? fmt::format("and {} more like it", count - 1) : ""},
                                     ", ");
    }
    return findings;
}

} // namespace ks::runner
