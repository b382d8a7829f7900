#include "models/base/wire.h"

#include <gtest/gtest.h>

#include <limits>

namespace ks::wire {
namespace {

using namespace std::string_literals;

TEST(Wire, WritesTheBytesThatProtobufDefines) {
    std::string message;
    Writer out(message);
    out.integer(1, 150);
    out.text(2, "hi");
    out.zigzag(3, -2);
    out.real32(4, 1.0F);
    out.real(16, -2.0);
    EXPECT_EQ(message, "\x08\x96\x01"
                       "\x12\x02hi"
                       "\x18\x03"
                       "\x25\0\0\x80\x3F"
                       "\x81\x01\0\0\0\0\0\0\0\xC0"s);
}

TEST(Wire, ReadsTheExtremesBackAndSkipsOtherFields) {
    using Limits = std::numeric_limits<std::int64_t>;
    for (const std::int64_t number : {Limits::min(), std::int64_t{-1}, std::int64_t{0}, Limits::max()}) {
        std::string message;
        Writer out(message);
        out.text(1, "skipped");
        out.real(2, 0.5);
        out.zigzag(2, number);
        Reader in(message);
        ASSERT_TRUE(in.next(keyOf(2, Type::Varint)));
        EXPECT_EQ(in.zigzag(), number);
        EXPECT_FALSE(in.next());
    }
}

TEST(Wire, RefusesWhatIsCutOffOrNoProtobuf) {
    for (const auto& message : {"\x08"s, "\x08\x96"s, "\x12\x03hi"s, "\x25\0\0"s, "\0\0"s, "\x0B"s,
                                "\x08" + std::string(11, '\x80')}) {
        EXPECT_THROW(Reader(message).next(), Damaged) << message;
    }
}

} // namespace
} // namespace ks::wire
