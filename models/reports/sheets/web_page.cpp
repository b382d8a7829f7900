#include "models/reports/sheets/web_page.h"

#include "models/base/atomic_file.h"
#include "models/base/text.h"
#include "models/reports/sheets/sheet_text.h"
#include "models/reports/sheets/web_assets.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace ks {
namespace {

std::string_view classOf(const SheetColumn& column) {
    return column.numeric()                 ? R"( class="number")"
           : column.type == FieldType::Hash ? R"( class="hash")"
           : column.type == FieldType::Date ? R"( class="date")"
                                            : "";
}

/// The place of each item that sorts by this column, so that a browser sorts as the window does.
std::unordered_map<std::size_t, std::size_t> orderBy(const Sheet& sheet, const SheetColumn& column) {
    Sheet sorted{.items = sheet.items};
    sorted.sortBy(column, false);
    std::unordered_map<std::size_t, std::size_t> places;
    for (const auto item : sorted.items) {
        if (column.value(item).index() != 0 && (!column.sorts || column.sorts(item))) {
            places.emplace(item, places.size());
        }
    }
    return places;
}

/// A digest is shown in brief, and whole under the pointer.
std::string tipOf(const SheetColumn& column, std::size_t item) {
    const auto value = column.type == FieldType::Hash ? column.value(item) : FieldValue();
    const auto* whole = std::get_if<std::string>(&value);
    return whole != nullptr ? fmt::format(R"( title="{}")", htmlText(*whole)) : "";
}

} // namespace

std::string htmlText(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        escaped +=
            contains("&<>\"'", {&c, 1}) ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
    }
    return escaped;
}

void WebPage::addElement(std::string_view tag, std::string_view text) {
    if (!text.empty()) {
        body_ += fmt::format("<{}>{}</{}>\n", tag, htmlText(text), tag.substr(0, tag.find(' ')));
    }
}

void WebPage::addSection(std::string_view heading) {
    addElement("h2", heading);
}

void WebPage::addSubsection(std::string_view heading) {
    addElement("h3", heading);
}

void WebPage::addFacts(std::span<const ReportRow> rows) {
    body_ += "<dl>\n";
    for (const auto& row : rows) {
        addElement("dt", row.value.empty() ? "" : row.label);
        addElement("dd", row.value);
    }
    body_ += "</dl>\n";
}

void WebPage::addCode(std::string_view text) {
    body_ += "<pre>";
    for (const auto& line : printableLines(text)) {
        body_ += '\n' + htmlText(line);
    }
    body_ += "</pre>\n";
}

void WebPage::addTable(const Sheet& sheet) {
    if (sheet.items.empty()) {
        addNote(sheet.emptyText);
        return;
    }
    Sheet filled = sheet;
    filled.hideEmptyColumns();
    const auto columns = headedColumns(filled);
    std::vector<std::unordered_map<std::size_t, std::size_t>> orders;
    body_ += fmt::format(R"(<div class="table"><table aria-label="{}"><thead><tr>)", htmlText(sheet.title));
    for (const auto& column : columns) {
        orders.push_back(orderBy(sheet, column));
        body_ += fmt::format(R"(<th{} title="{}"><button>{}</button></th>)", classOf(column),
                             htmlText(column.help), htmlText(column.heading));
    }
    body_ += "</tr></thead><tbody>\n";
    for (const auto item : sheet.items) {
        body_ += "<tr>";
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const auto place = orders[i].find(item);
            body_ +=
                fmt::format("<td{}{}{}>{}</td>", classOf(columns[i]), tipOf(columns[i], item),
                            place != orders[i].end() ? fmt::format(R"( data-order="{}")", place->second) : "",
                            htmlText(columns[i].shown(item)));
        }
        body_ += "</tr>\n";
    }
    body_ += "</tbody></table></div>\n";
    addNote(sheet.note);
    std::ranges::copy(sourcesOf(sheet), std::inserter(sources_, sources_.end()));
}

void WebPage::addFigure(std::string_view markup, std::string_view caption) {
    body_ += fmt::format("<figure>{}<figcaption>{}</figcaption></figure>\n", markup, htmlText(caption));
}

void WebPage::credit(const Source* source) {
    if (source != nullptr) {
        sources_.insert(source);
    }
}

std::string WebPage::html() const {
    return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<h1>{0}</h1>
{2}<footer>{3} Written by Kernelscope on {4}.</footer>
<script>{5}</script>
</body>
</html>
)",
                       htmlText(title_), webStyle, body_,
                       htmlText(creditLine(std::vector(sources_.begin(), sources_.end()))),
                       Instant::at(currentTime()).date(), webScript);
}

Result<Done> writeWebPage(const WebPage& page, const std::filesystem::path& path) {
    return sheetFormatOf(path) == SheetFormat::Html
               ? writeAtomically(path, page.html())
               : Problem{.file = path.string(), .message = "end the name in .html"};
}

} // namespace ks
