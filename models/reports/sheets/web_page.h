#pragma once

#include "models/base/problem.h"
#include "models/reports/run_report.h"
#include "models/reports/sheets/sheet.h"

#include <filesystem>
#include <set>

namespace ks {

/// So that it stays text, in an element or a quoted attribute.
std::string htmlText(std::string_view text);

/// Builds one HTML file that loads nothing else. All that it is given is plain text, but for a figure's
/// markup. An empty text adds nothing.
class WebPage {
public:
    explicit WebPage(std::string title) : title_(std::move(title)) {}

    void addSection(std::string_view heading);
    void addSubsection(std::string_view heading);
    /// What a reader who reads nothing else should know.
    void addAnswer(std::string_view text) { addElement("p class=\"answer\"", text); }
    void addParagraph(std::string_view text) { addElement("p", text); }
    void addNote(std::string_view text) { addElement("p class=\"note\"", text); }
    void addFacts(std::span<const ReportRow> rows);
    void addCode(std::string_view text);
    /// Its sources are credited at the foot of the page.
    void addTable(const Sheet& sheet);
    void addFigure(std::string_view markup, std::string_view caption);
    void credit(const Source* source);

    std::string html() const;

private:
    void addElement(std::string_view tag, std::string_view text);

    std::string title_;
    std::string body_;
    std::set<const Source*> sources_;
};

/// Whole or not at all, and only under a name that a browser opens as a page.
Result<Done> writeWebPage(const WebPage& page, const std::filesystem::path& path);

} // namespace ks
