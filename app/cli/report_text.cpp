#include "app/cli/report_text.h"

#include "app/cli/text_table.h"
#include "models/base/text.h"

namespace ks::cli {

std::string reportText(std::span<const ReportSection> sections, std::optional<std::size_t> width) {
    std::string text;
    for (const auto& section : sections) {
        TextTable table({{}, {}, {}});
        for (const auto& row : section.rows) {
            const auto lines = row.style == ReportRow::Style::Prose
                                   ? split(row.value, "\n")
                                   : std::vector<std::string_view>{row.value};
            for (const auto& line : lines) {
                table.add({"", &line == lines.data() ? row.label : "", std::string(line)});
            }
        }
        text += '\n' + section.title + '\n' + table.wrapped(width);
        text += section.note.empty() ? "" : "  " + printable(section.note) + '\n';
    }
    return text;
}

} // namespace ks::cli
