#include "runner/harness/case_memory.h"
#include "runner/harness/self_test.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <set>

namespace ks::test {
namespace {

using namespace runner;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Optional;

Tensor tensorOf(const char* dtype, std::int64_t count, FillKind fill = FillKind::Normal, double first = 0,
                double second = 1) {
    return {"y", dtypeNamed(dtype), {count}, {1}, count, fill, {first, second}};
}

Bytes generated(const Tensor& tensor, std::uint64_t seed, std::size_t workers = 5) {
    Bytes bytes(tensor.bytes());
    for (std::size_t worker = 0; worker < workers; ++worker) {
        fillingOf(tensor, bytes.data(), seed).fillShare(worker, workers);
    }
    return bytes;
}

std::vector<double> valuesOf(const Tensor& tensor, std::uint64_t seed = 1) {
    const Bytes bytes = generated(tensor, seed);
    std::vector<double> values(tensor.values());
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = tensor.dtype->format.valueAt(bytes.data(), i);
    }
    return values;
}

unsigned bitsOf(const char* dtype, double value) {
    unsigned bits = 0;
    dtypeNamed(dtype)->format.setValue(reinterpret_cast<std::byte*>(&bits), 0, value);
    return bits;
}

double valueOf(const char* dtype, unsigned bits) {
    return dtypeNamed(dtype)->format.valueAt(reinterpret_cast<const std::byte*>(&bits), 0);
}

TEST(DTypes, HoldTheValuesThatTheirStandardsGive) {
    EXPECT_EQ(bitsOf("fp16", 1), 0x3C00U);
    EXPECT_EQ(bitsOf("fp16", -65504), 0xFBFFU);
    EXPECT_EQ(bitsOf("fp16", 1e9), 0x7BFFU);
    EXPECT_EQ(bitsOf("fp16", 0x1p-24), 1U);
    EXPECT_EQ(bitsOf("fp16", 2049), 0x6800U) << "a tie goes to the even neighbour";
    EXPECT_EQ(bitsOf("fp16", 2051), 0x6802U);
    EXPECT_EQ(bitsOf("bf16", 3.140625), 0x4049U);
    EXPECT_EQ(valueOf("fp16", 0x7C00), HUGE_VAL);
    EXPECT_EQ(valueOf("fp8_e4m3", 0x7E), 448);
    EXPECT_EQ(valueOf("fp8_e5m2", 0x7B), 57344);
    EXPECT_EQ(valueOf("fp8_e4m3fnuz", 0x7F), 240);
    EXPECT_EQ(valueOf("fp8_e8m0", 128), 2);
    EXPECT_EQ(valueOf("nvfp4", 0xF), -6);
    EXPECT_EQ(valueOf("nvfp4", 0x1), 0.5);
    EXPECT_EQ(valueOf("int8", bitsOf("int8", -300)), -128);
    EXPECT_EQ(valueOf("int32", bitsOf("int32", -70000)), -70000);
}

TEST(DTypes, EveryFiniteValueSurvivesAndPoisonIsNaN) {
    for (const auto* name : {"fp16", "bf16", "fp8_e4m3", "fp8_e5m2", "fp8_e4m3fnuz", "fp8_e8m0"}) {
        const DType& dtype = *dtypeNamed(name);
        for (unsigned bits = 0; bits < 1U << dtype.format.width; ++bits) {
            const double value = valueOf(name, bits);
            ASSERT_TRUE(!std::isfinite(value) || bitsOf(name, value) == bits) << name << ' ' << bits;
        }
        EXPECT_TRUE(std::isnan(valueOf(name, dtype.poison() * 0x0101U))) << name;
    }
}

TEST(Inputs, FollowTheirSeedAndTheirDistribution) {
    const Tensor normal = tensorOf("fp32", 200'000, FillKind::Normal, 3, 2);
    const auto values = valuesOf(normal);
    EXPECT_EQ(generated(normal, 1), generated(normal, 1, 64));
    EXPECT_NE(generated(normal, 1), generated(normal, 2));
    double sum = 0;
    double squares = 0;
    for (const double value : values) {
        sum += value;
        squares += (value - 3) * (value - 3);
    }
    EXPECT_NEAR(sum / 200'000, 3, 0.02);
    EXPECT_NEAR(std::sqrt(squares / 200'000), 2, 0.02);

    const auto whole = valuesOf(tensorOf("int64", 1000, FillKind::Integers, -1, 2));
    EXPECT_THAT(std::set(whole.begin(), whole.end()), ElementsAre(-1, 0, 1));
    EXPECT_THAT(valuesOf(tensorOf("int32", 4, FillKind::Offsets, 10)), ElementsAre(0, 3, 6, 10));
    EXPECT_THAT(valuesOf(tensorOf("float4_e2m1fn_x2", 2, FillKind::Sequence, 0, 0.5)),
                ElementsAre(0, 0.5, 1, 1.5));
}

TEST(Inputs, HaveSolExecBenchsForms) {
    const auto rows = [](FillKind kind, std::int64_t count, std::int64_t length, double first = 0,
                         double second = 1) {
        return valuesOf(
            {"x", dtypeNamed("fp32"), {count, length}, {length, 1}, count * length, kind, {first, second}});
    };
    const auto sum = [](auto values) { return std::reduce(values.begin(), values.end()); };
    const double lowest = std::numeric_limits<float>::lowest();
    EXPECT_THAT(rows(FillKind::CausalMask, 4, 2), ElementsAre(0, lowest, 0, 0, 0, lowest, 0, 0));
    const auto weights = rows(FillKind::Weights, 100, 400);
    EXPECT_NEAR(std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0), 100, 3);
    const auto shares = rows(FillKind::Softmax, 9, 7);
    EXPECT_NEAR(sum(std::span(shares).last(7)), 1, 1e-6);
    EXPECT_THAT(rows(FillKind::RunningSum, 2, 3, -1, -1), ElementsAre(-1, -2, -3, -1, -2, -3));
    EXPECT_EQ(std::ranges::max(rows(FillKind::Clamped, 10, 100, 2)), 2);
    EXPECT_GE(std::ranges::min(rows(FillKind::Positive, 10, 100)), 0.1);
    EXPECT_NEAR(sum(rows(FillKind::Cosine, 100, 100)) / 10'000, std::exp(-0.5), 0.02);
    EXPECT_NEAR(sum(rows(FillKind::Sine, 100, 100)) / 10'000, 0, 0.02);
}

Agreement agreement(const std::vector<float>& output, const std::vector<float>& reference,
                    Tolerance tolerance = {}) {
    const Tensor tensor = tensorOf("fp32", std::ssize(output));
    const Comparing comparing = comparingOf(tensor, std::as_bytes(std::span(output)).data(),
                                            std::as_bytes(std::span(reference)).data(), tolerance);
    Tally tally;
    for (const std::size_t worker : {2U, 0U, 1U}) {
        tally.add(comparing.tallyShare(worker, 3));
    }
    return agreementOf(tensor, tally, tolerance);
}

TEST(Checking, ToleranceScalesWithTheReference) {
    const Tolerance tolerance{.atol = 0.5, .rtol = 0.25};
    EXPECT_FALSE(agreement({5.5F}, {4}, tolerance).fault);
    EXPECT_THAT(agreement({5.51F}, {4}, tolerance).fault,
                Optional(HasSubstr("y[0] is 5.51, and 4 in the reference")));
    EXPECT_TRUE(agreement({2.49F}, {4}, tolerance).fault);
    EXPECT_EQ(agreement({5.5F}, {4}, tolerance).maxRelativeError, 0.375);
    EXPECT_FALSE(agreement({}, {}).fault);
}

TEST(Checking, AShareMayMissUnlessItPassesTheCap) {
    const std::vector<float> reference(200'000, 1);
    auto output = reference;
    std::fill_n(output.begin() + 130'000, 2000, 9);
    EXPECT_FALSE(agreement(output, reference).fault);
    EXPECT_EQ(agreement(output, reference).matchedRatio, 0.99);
    EXPECT_THAT(agreement(output, reference, {.maxError = 7.9}).fault,
                Optional(HasSubstr("is 8, above the cap")));
    output.back() = 2;
    EXPECT_THAT(agreement(output, reference).fault, Optional(HasSubstr("2,001 of 200,000 values")));
    EXPECT_THAT(agreement(output, reference).fault, Optional(HasSubstr("y[130000]")));
}

TEST(Checking, NaNInfinityAndZerosNeverPass) {
    const Tolerance lax{.atol = 100, .matchedRatio = 0};
    EXPECT_THAT(agreement({1, NAN}, {1, 1}, lax).fault, Optional(HasSubstr("y[1] is NaN")));
    EXPECT_FALSE(agreement({1, NAN}, {1, 1}, lax).maxAbsoluteError);
    EXPECT_TRUE(agreement({HUGE_VALF}, {1}, lax).fault);
    EXPECT_THAT(agreement({0, 0}, {0, 0.001F}, lax).fault, Optional(HasSubstr("all zeros")));
    EXPECT_FALSE(agreement({0, 0}, {0, 0}).fault);
    EXPECT_TRUE(agreement({-HUGE_VALF}, {-HUGE_VALF}).referenceAtFault);
    EXPECT_FALSE(agreement({-HUGE_VALF, 1}, {-HUGE_VALF, 1}, {.allowNegativeInfinity = true}).fault);
    EXPECT_TRUE(agreement({-1, 1}, {-HUGE_VALF, 1}, {.allowNegativeInfinity = true}).fault);
}

TEST(Statistics, QuartilesInterpolate) {
    const auto quartiles = quartilesOf({40, 10, 30, 20}).value();
    EXPECT_EQ(quartiles.lower, 17.5);
    EXPECT_EQ(quartiles.median, 25);
    EXPECT_EQ(quartiles.upper, 32.5);
    EXPECT_EQ(quartilesOf({7})->upper, 7);
    EXPECT_FALSE(quartilesOf({}));
}

TEST(SelfTest, NoticesEachVerdictThatIsNotTheExpectedOne) {
    const std::vector<CaseResult> sound{{.number = 1, .latencyNs = 3000},
                                        {2, {}, Status::IncorrectNumerical, "9 values are out of tolerance"},
                                        {3, {}, Status::RuntimeError, "byte 1 after the end of y"},
                                        {4, {}, Status::IncorrectNumerical, "when the timed stream ended"},
                                        {5, {}, Status::Passed, "it is right only on zeroed outputs"},
                                        {.number = 6, .latencyNs = 2'010'000},
                                        {7, {}, Status::Timeout, "it passed its time-out in the kernel"}};
    const auto met = [](const std::vector<CaseResult>& results, Timer timer = Timer::Events) {
        return std::ranges::count(checkSelfTest(results, timer), true, &SelfTestCheck::asExpected);
    };
    EXPECT_EQ(met(sound), 7);
    EXPECT_EQ(met(sound, Timer::Cupti), 6) << "it times every stream";
    auto onADisplay = sound;
    onADisplay.back().message = "CUDA error in the kernel: the launch timed out and was terminated";
    EXPECT_EQ(met(onADisplay), 7);
    EXPECT_EQ(met({sound.begin(), sound.end() - 1}), 6);
    for (std::size_t i = 0; i < sound.size(); ++i) {
        auto results = sound;
        results[i].status = results[i].status == Status::Passed ? Status::RuntimeError : Status::Passed;
        EXPECT_EQ(met(results), 6) << i;
    }
    auto slow = sound;
    slow[5].latencyNs = 2'100'000;
    EXPECT_EQ(met(slow), 6);
}

} // namespace
} // namespace ks::test
