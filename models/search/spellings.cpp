#include "models/search/spellings.h"

#include "models/base/text.h"

#include <algorithm>
#include <array>
#include <vector>

namespace ks {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;

bool isAmong(std::string_view word, std::string_view words) {
    return std::ranges::count(split(words, " "), word) > 0;
}

} // namespace

bool mentions(std::string_view text, std::string_view part) {
    if (part.empty() ||
        std::ranges::any_of(part, [](char c) { return static_cast<unsigned char>(c) >= 0x80; })) {
        return contains(lowered(text), part);
    }
    // A search asks this of every name, so an ASCII part is looked for in place.
    const auto same = [](char c, char wanted) {
        return c == wanted || (c >= 'A' && c <= 'Z' && c + ('a' - 'A') == wanted);
    };
    const int first = part.front() | ' ';
    for (; text.size() >= part.size(); text = {text.data() + 1, text.size() - 1}) {
        if ((*text.data() | ' ') == first && std::ranges::equal(text.substr(0, part.size()), part, same)) {
            return true;
        }
    }
    return false;
}

std::string usualDtype(std::string_view name) {
    constexpr auto aliases = std::to_array<Pair>({
        {"bf16", "bfloat16 bfloat"},
        {"fp16", "half f16"},
        {"fp32", "float f32"},
        {"fp64", "double f64"},
        {"fp8", "f8"},
        {"fp4", "f4"},
        {"fp8_e4m3", "e4m3 e4m3fn"},
        {"fp8_e5m2", "e5m2"},
        {"fp4_e2m1", "e2m1"},
        {"int8", "i8"},
        {"int16", "i16"},
        {"int32", "i32"},
        {"int64", "i64"},
        {"uint8", "u8"},
        {"bool", "boolean"},
    });
    name.remove_prefix(name.starts_with("torch.") ? 6 : 0);
    for (const auto& [usual, others] : aliases) {
        if (contains(others, name) && isAmong(name, others)) {
            return std::string(usual);
        }
    }
    const auto text = name.starts_with("float") ? "fp" + std::string(name.substr(5)) : std::string(name);
    return replaced(replaced(replaced(text, "-", "_"), "fnuz", "_uz"), "fn", "");
}

bool isOfDtype(std::string_view dtype, std::string_view wanted) {
    const auto isIn = [&](std::string_view name) {
        return name.starts_with(wanted) && (name.size() == wanted.size() || name[wanted.size()] == '_');
    };
    // Block-scaled formats belong to the family of their elements.
    return isIn(dtype) || ((dtype.starts_with("nvfp") || dtype.starts_with("mxfp")) && isIn(dtype.substr(2)));
}

bool isKnownDtype(std::string_view usualName) {
    return isAmong(usualName,
                   "bf16 fp16 fp32 fp64 tf32 fp8 fp8_e4m3 fp8_e5m2 fp6 fp4 fp4_e2m1 nvfp4 mxfp4 mxfp8 "
                   "int4 int8 int16 int32 int64 uint8 uint16 uint32 uint64 bool complex64");
}

std::optional<std::string> usualShape(std::string_view text) {
    if (text.starts_with('[') && text.ends_with(']')) {
        text = text.substr(1, text.size() - 2);
    }
    const auto commas = replaced(replaced(text, "×", ","), "x", ",");
    std::vector<std::string> sizes;
    for (const auto part : split(commas, ",")) {
        const auto size = parseInteger(trimmed(part));
        // With a leading zero it is a problem's number.
        if (!size || *size < 0 || (*size > 0 && trimmed(part).starts_with('0'))) {
            return std::nullopt;
        }
        sizes.push_back(std::to_string(*size));
    }
    return joined(sizes, ",");
}

std::string usualLayout(std::string_view name) {
    const auto letters = replaced(replaced(replaced(name, "-", ""), "_", ""), " ", "");
    return letters == "rowmajor"                               ? "row_major"
           : letters == "colmajor" || letters == "columnmajor" ? "col_major"
                                                               : replaced(name, "-", "_");
}

std::string usualArchitecture(std::string_view name) {
    if (!name.starts_with("sm")) {
        return std::string(name);
    }
    auto number = name.substr(std::min(name.find_first_not_of("_-", 2), name.size()));
    number.remove_suffix(number.ends_with('a') || number.ends_with('f') ? 1 : 0);
    return parseInteger(number) ? "sm_" + std::string(number) : std::string(name);
}

std::optional<std::string_view> architectureOf(std::string_view product) {
    constexpr auto products = std::to_array<Pair>({
        {"sm_70", "v100"},
        {"sm_75", "t4"},
        {"sm_80", "a100 a800 a30"},
        {"sm_86", "a10 a40 3090"},
        {"sm_89", "l4 l40 l40s 4090"},
        {"sm_90", "h100 h200 h800 h20 gh200"},
        {"sm_100", "b100 b200 gb200"},
        {"sm_103", "b300 gb300"},
        {"sm_120", "5090"},
        {"gfx90a", "mi210 mi250 mi250x"},
        {"gfx942", "mi300 mi300a mi300x mi325x"},
        {"gfx950", "mi350x mi355x"},
    });
    const auto spaced = replaced(replaced(product, "_", " "), "-", " ");
    for (const auto word : split(spaced, " ")) {
        for (const auto& [architecture, models] : products) {
            if (contains(models, word) && isAmong(word, models)) {
                return architecture;
            }
        }
    }
    return std::nullopt;
}

bool hasWords(std::string_view product, std::string_view words) {
    const auto spaced = [](std::string_view text) {
        return " " + replaced(replaced(text, "_", " "), "-", " ") + " ";
    };
    return contains(spaced(product), spaced(words));
}

bool isPermissiveLicense(std::string_view spdx) {
    const auto plain = replaced(replaced(spdx, "(", ""), ")", "");
    const auto isPermissive = [](std::string_view id) {
        return isAmong(trimmed(id.substr(0, id.find(" with "))),
                       "apache-2.0 mit bsd-2-clause bsd-3-clause isc zlib bsl-1.0");
    };
    // Where brackets group the parts, every part must be, which errs on the safe side.
    const auto allAre = [&](std::string_view ids) {
        return std::ranges::all_of(split(ids, " and "), isPermissive);
    };
    return plain.size() == spdx.size() ? std::ranges::any_of(split(plain, " or "), allAre)
                                       : allAre(replaced(plain, " or ", " and "));
}

} // namespace ks
