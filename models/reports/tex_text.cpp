#include "models/reports/tex_text.h"

#include "models/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace ks {
namespace {

using Spelling = std::pair<char32_t, std::string_view>;

/// BibTeX counts even escaped braces, so those become commands.
constexpr auto commands = std::to_array<Spelling>({
    {'\\', R"(\textbackslash{})"},
    {'{', R"(\textbraceleft{})"},
    {'}', R"(\textbraceright{})"},
    {'^', R"(\textasciicircum{})"},
    {'~', R"(\textasciitilde{})"},
    {'<', R"(\textless{})"},
    {'>', R"(\textgreater{})"},
    {'#', R"(\#)"},
    {'$', R"(\$)"},
    {'%', R"(\%)"},
    {'&', R"(\&)"},
    {'_', R"(\_)"},
    {U'µ', R"(\textmu{})"},
});

/// At the start of a row, [ and * would be read as part of the line break before it.
constexpr auto cellSpellings = std::to_array<Spelling>({
    {'[', "{[}"},
    {'*', "{*}"},
    {'|', R"(\textbar{})"},
    {'"', "''"},
    {'`', "{}`"},
    {U'\u00A0', "~"},
    {U'µ', R"($\mu$)"},
    {U'×', R"($\times$)"},
    {U'÷', R"($\div$)"},
    {U'·', R"($\cdot$)"},
    {U'±', R"($\pm$)"},
    {U'−', "$-$"},
    {U'≤', R"($\leq$)"},
    {U'≥', R"($\geq$)"},
    {U'≠', R"($\neq$)"},
    {U'≈', R"($\approx$)"},
    {U'→', R"($\rightarrow$)"},
    {U'✓', R"($\surd$)"},
    {U'✗', R"($\times$)"},
    {U'Δ', R"($\Delta$)"},
    {U'★', R"($\star$)"},
    {U'²', "$^2$"},
    {U'™', R"(\textsuperscript{TM})"},
    {U'–', "--"},
    {U'—', "---"},
    {U'…', R"(\dots{})"},
    {U'‘', "{}`"},
    {U'’', "'"},
    {U'“', "{}``"},
    {U'”', "''"},
});

bool isInDefaultFonts(char32_t c) {
    const auto isAmong = [c](std::u32string_view letters) { return std::ranges::count(letters, c) > 0; };
    return c < 0x7F || (c >= U'À' && c <= U'ÿ' && !isAmong(U"ÐðÞþ")) ||
           isAmong(U"©®ĀāĂăĆćČčĎďĚěĞğİıŁłŃńŇňŐőŒœŘřŚśŞşŠšŤťŮůŰűŹźŻżŽž");
}

template <std::size_t Size>
bool appendSpelling(std::string& out, char32_t c, const std::array<Spelling, Size>& all) {
    const auto* found = std::ranges::find(all, c, &Spelling::first);
    out += found != all.end() ? found->second : "";
    return found != all.end();
}

} // namespace

std::string texText(std::string_view text) {
    const auto safe = replaced(printable(text), dotSeparator, ", ");
    std::string escaped;
    for (std::string_view rest = safe; !rest.empty();) {
        if (const char32_t c = takeCodePoint(rest); !appendSpelling(escaped, c, commands)) {
            appendCodePoint(escaped, c);
        }
    }
    return escaped;
}

std::string texCell(std::string_view text) {
    const auto safe = printable(text);
    std::string escaped;
    for (std::string_view rest = safe; !rest.empty();) {
        const char32_t c = takeCodePoint(rest);
        if (appendSpelling(escaped, c, cellSpellings) || appendSpelling(escaped, c, commands)) {
            continue;
        }
        if (isInDefaultFonts(c)) {
            appendCodePoint(escaped, c);
            escaped += c == '-' && rest.starts_with('-') ? "{}" : "";
        } else {
            escaped += fmt::format("{{[U+{:04X}]}}", static_cast<std::uint32_t>(c));
        }
    }
    return escaped;
}

} // namespace ks
