#include "models/base/canonical_json.h"
#include "models/base/digest.h"
#include "models/base/json_parser.h"
#include "models/base/text.h"
#include "tests/support/fixtures.h"

#include <gmock/gmock.h>

#include <bit>
#include <random>
#include <regex>

namespace ks::test {
namespace {

/// By both parsers, which must agree.
std::string canonical(const std::string& text) {
    JsonParser parser;
    auto fast = canonicalJson(**parser.parse(text));
    EXPECT_EQ(fast, canonicalJson(**parser.parseDocument(text)));
    return fast;
}

TEST(CanonicalJson, NumbersHaveEcmaScriptLayout) {
    const std::map<std::string, std::string> cases{{"100.0", "100"},
                                                   {"1e-05", "0.00001"},
                                                   {"-0.0", "0"},
                                                   {"328.830883", "328.830883"},
                                                   {"1e-7", "1e-7"},
                                                   {"1e-6", "0.000001"},
                                                   {"1e20", "100000000000000000000"},
                                                   {"100000000000000000000", "100000000000000000000"},
                                                   {"1e21", "1e+21"},
                                                   {"1e23", "1e+23"},
                                                   {"9007199254740993", "9007199254740992"},
                                                   {"-1.5E+300", "-1.5e+300"},
                                                   {"5e-324", "5e-324"},
                                                   {"123456789012345678901", "123456789012345680000"},
                                                   {"0.30000000000000004", "0.30000000000000004"}};
    for (const auto& [written, expected] : cases) {
        EXPECT_EQ(canonical(written), expected) << written;
    }
}

TEST(CanonicalJson, EscapesOnlyWhatItMust) {
    EXPECT_EQ(canonical(R"("\u0000\u001F\b\t\n\f\r\"\\\/\u00e9\u007f\u2028")"),
              "\"\\u0000\\u001f\\b\\t\\n\\f\\r\\\"\\\\/é\x7f\u2028\"");
}

TEST(CanonicalJson, KeysSortByUtf16Unit) {
    EXPECT_EQ(canonical(R"({"\ufb00":1,"\ud83d\ude00":2,"a":3,"B":4,"":5,"aa":6})"),
              "{\"\":5,\"B\":4,\"a\":3,\"aa\":6,\"\U0001F600\":2,\"\uFB00\":1}");
}

TEST(Digest, IsSha256) {
    const auto* abc = "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    EXPECT_EQ(Digest::of("abc").text(), abc);
    EXPECT_EQ(Digest::parse(abc), Digest::of("abc"));
    EXPECT_FALSE(Digest::parse(replaced(abc, "ba78", "BA78")));
    EXPECT_FALSE(Digest::parse(std::string(abc) + "0"));
}

class Generator {
public:
    explicit Generator(unsigned seed) : random_(seed) {}

    double number() {
        const double value = below(2) == 0 ? std::bit_cast<double>(random_())
                                           : static_cast<double>(below(100000)) *
                                                 std::pow(10.0, static_cast<double>(below(40)) - 15);
        return std::isfinite(value) ? value : 0;
    }

    /// The same text in UTF-8 and in UTF-16.
    std::pair<std::string, std::u16string> text() {
        constexpr std::array<char32_t, 7> starts{0, U' ', U'Z', 0x7FE, 0xD7F0, 0xE000, 0x1F600};
        std::pair<std::string, std::u16string> result;
        for (auto length = below(4); length > 0; --length) {
            const auto c = static_cast<char32_t>(starts.at(below(starts.size())) + below(12));
            appendCodePoint(result.first, c);
            if (c > 0xFFFF) {
                result.second += static_cast<char16_t>(0xD7C0 + (c >> 10U));
            }
            result.second += static_cast<char16_t>(c > 0xFFFF ? 0xDC00 + (c & 0x3FFU) : c);
        }
        return result;
    }

    Json value(int depth = 0) {
        const auto kind = below(depth < 4 ? 6 : 3);
        if (kind < 3) {
            return kind == 0       ? Json(number())
                   : kind == 1     ? Json(text().first)
                   : below(2) == 0 ? Json()
                                   : Json(below(2) == 0);
        }
        Json container = kind == 3 ? Json::array() : Json::object();
        for (auto size = below(6); size > 0; --size) {
            (kind == 3 ? container.emplace_back() : container[text().first]) = value(depth + 1);
        }
        return container;
    }

    /// With its keys shuffled, and spaces and escapes of its own.
    std::string respelled(const Json& value) {
        if (!value.is_structured()) {
            return value.dump(-1, ' ', below(2) == 0);
        }
        std::vector<std::string> parts;
        for (const auto& item : value.items()) {
            parts.push_back((value.is_object() ? respelled(item.key()) + " : " : "") +
                            respelled(item.value()));
        }
        if (value.is_object()) {
            std::ranges::shuffle(parts, random_);
        }
        return (value.is_object() ? "{ " : "[\n") + joined(parts, below(2) == 0 ? "," : " ,\t") +
               (value.is_object() ? "}" : " ]");
    }

private:
    std::size_t below(std::size_t limit) { return random_() % limit; }
    std::mt19937_64 random_;
};

TEST(CanonicalJsonProperty, KeepsTheValueAndIgnoresItsSpelling) {
    for (unsigned seed = 0; seed < 1000; ++seed) {
        SCOPED_TRACE(seed);
        Generator generator(seed);
        const Json value = generator.value();
        const auto text = canonical(generator.respelled(value));
        ASSERT_EQ(canonical(generator.respelled(value)), text);
        ASSERT_EQ(canonical(text), text);
        ASSERT_EQ(Json::parse(text), value);
        JsonParser parser;
        ASSERT_EQ(canonical(indentedJson(**parser.parse(text))), text);
    }
}

TEST(CanonicalJsonProperty, NumbersAreShortestAndExact) {
    const std::regex plain(R"(-?(0|[1-9]\d*)(\.\d*[1-9])?)");
    const std::regex scientific(R"(-?[1-9](\.\d*[1-9])?e[-+][1-9]\d*)");
    Generator generator(1);
    for (int i = 0; i < 20000; ++i) {
        const double number = generator.number();
        const auto text = canonicalNumber(number);
        ASSERT_EQ(std::strtod(text.c_str(), nullptr), number) << text;
        const bool isPlain = number == 0 || (std::abs(number) >= 1e-6 && std::abs(number) < 1e21);
        ASSERT_TRUE(std::regex_match(text, isPlain ? plain : scientific)) << text;

        auto digits = replaced(text.substr(0, text.find('e')), ".", "");
        digits.erase(0, digits.find_first_not_of("-0")).erase(digits.find_last_not_of('0') + 1);
        if (digits.size() > 1) {
            ASSERT_NE(std::strtod(fmt::format("{:.{}e}", number, digits.size() - 2).c_str(), nullptr), number)
                << text;
        }
    }
}

TEST(CanonicalJsonProperty, KeyOrderIsThatOfUtf16) {
    Generator generator(2);
    for (int i = 0; i < 20000; ++i) {
        const auto a = generator.text();
        const auto b = generator.text();
        ASSERT_EQ(precedesInUtf16(a.first, b.first), a.second < b.second) << a.first << " and " << b.first;
    }
}

} // namespace
} // namespace ks::test
