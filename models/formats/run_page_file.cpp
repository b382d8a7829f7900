// A run's page as people keep it: copied as text, or saved by a browser.
#include "models/base/text.h"
#include "models/formats/html_text.h"
#include "models/formats/registry.h"
#include "models/formats/run_page.h"

namespace ks {
namespace {

/// A saved page may also stand under a title or in a fence.
bool isMarkup(std::string_view head) {
    return trimmedStart(head).starts_with('<') || contains(head, "\n<html") ||
           contains(head, "\n<!DOCTYPE html");
}

bool readDocumentsIn(std::string text, Reading& reading) {
    const Input input = Input::text(reading.input.name, std::move(text));
    const Monitor monitor{reading.stop};
    TextLines lines(input, monitor);
    return readDocuments(lines, reading);
}

bool readPages(TextLines& lines, Reading& reading) {
    const bool markup = isMarkup(lines.head());
    auto content = lines.rest();
    // Other HTML, which can be large, is not parsed.
    const auto shown = markup && contains(lowered(content), " manifest") ? textOfHtml(content) : "";
    if (isRunPage(shown) && (!isRunPage(content) || contains(content, "</pre>"))) {
        readRunPages(shown, false, reading.sink, reading.log);
        return true;
    }
    if (!isRunPage(content)) {
        // Markdown that opens with a tag.
        return namesAFormat(content, reading) && readDocumentsIn(std::move(content), reading);
    }
    // Other records may stand before, between or after the pages.
    if (auto others = readRunPages(content, true, reading.sink, reading.log);
        contains(others, "apiVersion")) {
        readDocumentsIn(std::move(others), reading);
    }
    return true;
}

} // namespace

const Format runPageFormat{
    "run-page", "run pages", "A run's page on KernelIndex, copied as text or saved as HTML",
    TextFormat{[](std::string_view head) { return isMarkup(head) || isRunPage(head); }, readPages}};

} // namespace ks
