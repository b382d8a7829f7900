#include "models/base/text.h"
#include "models/hardware/distance.h"
#include "models/hardware/gpu_identity.h"
#include "models/hardware/typed_peaks.h"

#include <gmock/gmock.h>

#include <set>

namespace ks::test {
namespace {

/// From `a fp16 m,k; b fp16 n,k; >c fp16 m,n`, where > marks an output.
Result<Work, NoFloor> workOf(const std::string& name, const std::string& family, std::string_view tensors,
                             const Axes& axes) {
    OperationForm form{name, family};
    for (const auto text : split(tensors, "; ")) {
        const auto words = split(text, " ");
        const auto sizes = split(words[2], ",");
        form.tensors.push_back({replaced(words[0], ">", ""),
                                text.starts_with('>'),
                                std::string(words[1]),
                                {sizes.begin(), sizes.end()}});
    }
    form.tensors = TensorList::of(form.tensors).all();
    return WorkModel(form, {}).workOf(axes);
}

const Axes mnk{{"m", 2}, {"n", 3}, {"k", 10}, {"k_half", 5}, {"l", 7}};

TEST(Work, CountsEachTensorOnceAtTheSizeOfItsType) {
    EXPECT_EQ(workOf("x", "", "a bf16 m,k; b fp8_e4m3 n; c bool 5; >d int64 m", mnk)->bytes, 40 + 3 + 5 + 16);
    for (const char* tenNibbles : {"a nvfp4 k", "a mxfp4 k_half", "a float4_e2m1fn_x2 5"}) {
        EXPECT_EQ(workOf("x", "", tenNibbles, mnk)->bytes, 5) << tenNibbles;
    }
    EXPECT_EQ(workOf("x", "", "a float m", mnk).error(), NoFloor::UnknownSizes);
    EXPECT_EQ(workOf("x", "", "a fp32 other", mnk).error(), NoFloor::UnknownSizes);
}

TEST(Work, CountsOnlyTheIndexedPagesOfACache) {
    const auto bytes = [](const Axes& axes) {
        return workOf("x", "", "cache int8 num_pages,100; q int8 7", axes);
    };
    EXPECT_EQ(bytes({{"num_pages", 989'669}, {"num_kv_indices", 8}})->bytes, 807);
    EXPECT_EQ(bytes({{"num_pages", 2}, {"num_kv_indices", 8}})->bytes, 207);
    EXPECT_EQ(bytes({{"num_pages", 2}}).error(), NoFloor::UnknownPages);
}

TEST(Work, KnowsTheFlopsOfProducts) {
    const auto flops = [](const std::string& name, const std::string& family, std::string_view tensors) {
        return workOf(name, family, tensors, mnk)->flops;
    };
    EXPECT_EQ(flops("x", "gemm", "a fp16 m,k; b fp16 n,k; >c fp16 m,n"), 120);
    EXPECT_EQ(flops("dual", "gemm", "a nvfp4 m,k,l; b1 nvfp4 n,k,l; b2 nvfp4 n,k,l; >c fp16 m,n,l"),
              2 * 7 * 120);
    EXPECT_EQ(flops("sparse_gemm", "gemm", "a int8 m,k_half; b int8 n,k_half; >c fp16 m,n"), 60);
    EXPECT_EQ(flops("x", "gemv", "a fp16 m,k; b fp16 1,k; >c fp16 m,1"), 40);
    EXPECT_EQ(flops("003_head_projection", "mlp", "x bf16 l,m,k; w bf16 n,k; >y bf16 l,m,n"), 7 * 120);
    EXPECT_EQ(flops("strided_conv2d", "", "x fp32 1,n,9,9; w fp32 m,n,3,3; b fp32 m; >y fp32 1,m,4,4"),
              2 * 32 * 27);
    EXPECT_EQ(flops("depthwise conv1d", "", "x fp32 1,n,k; w fp32 n,4; >y fp32 1,n,k"), 2 * 30 * 4);
    for (const char* unknown : {"projection_backward", "projection_with_norm"}) {
        const bool fused = contains(unknown, "norm");
        EXPECT_EQ(flops(unknown, "",
                        fused ? "x bf16 m,k; w bf16 n,k; g bf16 k; >y bf16 m,n"
                              : "x bf16 m,k; w bf16 n,k; >y bf16 m,n"),
                  std::nullopt);
    }
}

TEST(Work, KnowsTheFlopsOfAttention) {
    const Axes dense{{"b", 2}, {"heads", 4}, {"s", 16}, {"t", 32}, {"d", 8}};
    EXPECT_EQ(
        workOf("attention", "", "q bf16 b,heads,s,d; k bf16 b,heads,t,d; v bf16 b,heads,t,d", dense)->flops,
        4 * 2 * 4 * 16 * 32 * 8);
    EXPECT_EQ(
        workOf("causal attention", "", "q bf16 b,s,heads,d; k bf16 b,s,heads,d; v bf16 b,s,heads,d", dense)
            ->flops,
        2 * 2 * 4 * 16 * 16 * 8);
    const Axes served{{"batch_size", 2}, {"num_qo_heads", 4}, {"head_dim", 8},
                      {"num_pages", 50}, {"page_size", 16},   {"len_indptr", 3},
                      {"total_q", 20},   {"total_kv", 20},    {"num_kv_indices", 5}};
    // Three full pages, and a token in each of the two last.
    EXPECT_EQ(workOf("gqa_paged_decode", "",
                     "q bf16 batch_size,num_qo_heads,head_dim; k bf16 num_pages,page_size; p int32 "
                     "len_indptr; i int32 num_kv_indices",
                     served)
                  ->flops,
              4 * 4 * 8 * 50);
    // Two sequences of ten, with 55 pairs each.
    EXPECT_EQ(workOf("gqa_ragged_prefill", "",
                     "q bf16 total_q,num_qo_heads,head_dim; k bf16 total_kv; p int32 len_indptr", served)
                  ->flops,
              4 * 4 * 8 * 110);
}

TEST(Work, IsDoneAtThePrecisionOfItsOperands) {
    const auto precision = [](const std::string& name, std::string_view tensors) {
        return workOf(name, "", tensors, mnk)->precision;
    };
    EXPECT_EQ(precision("x", "a fp8_e4m3 m; scale fp32 m"), Precision::Fp8);
    EXPECT_EQ(precision("gemm_mxfp4", "a bf16 m"), Precision::Fp4);
    EXPECT_EQ(precision("gemm_fp4_fp8", "a int8 m"), Precision::Fp8);
    EXPECT_EQ(precision("x", "a fp32 m"), Precision::Tf32);
    EXPECT_EQ(precision("x", "a int8 m; scale fp32 m"), std::nullopt);
}

TEST(Peaks, AreFoundUnderAnySpellingAndFallBackOnWiderUnits) {
    EXPECT_EQ(peaksOf("NVIDIA H100 80GB HBM3")->gigabytesPerSecond, 3350);
    EXPECT_EQ(peaksOf("NVIDIA H100 PCIe")->gigabytesPerSecond, 2000);
    EXPECT_EQ(peaksOf("NVIDIA A100-PCIE-40GB")->gigabytesPerSecond, 1555);
    EXPECT_EQ(peaksOf("NVIDIA A100-SXM4-40GB MIG 1g.5gb"), nullptr);
    EXPECT_EQ(peaksOf("A100")->roofFor(Precision::Fp4)->teraflops, 312);
    EXPECT_EQ(peaksOf("Tesla T4")->roofFor(Precision::Tf32)->teraflops, 8.1);
    EXPECT_FALSE(peaksOf("T4")->roofFor(Precision::Fp64));
    std::set<GpuId> seen;
    for (const auto& peaks : builtInPeaks()) {
        EXPECT_TRUE(seen.emplace(peaks.name).second) << peaks.name;
        EXPECT_EQ(*TypedPeaks::of(peaks).checked(), peaks);
    }
}

/// On a B200, where 8,000 bytes take a nanosecond.
Distance judged(double memoryNs, double timeNs, std::optional<double> boundNs = {},
                std::optional<double> computeNs = {}) {
    const auto peaks = std::make_shared<const GpuPeaks>(*peaksOf("B200"));
    const Work work{memoryNs * 8000, computeNs ? std::optional(*computeNs * 2.25e6) : std::nullopt,
                    Precision::Bf16};
    Distance distance{
        .timeNs = timeNs, .boundNs = boundNs, .work = work, .floor = Floor::of(work, *peaks), .peaks = peaks};
    distance.judge(timeNs);
    return distance;
}

TEST(Distance, AMemoryFloorAloneNeverShowsThatACaseIsComputeBound) {
    EXPECT_EQ(judged(10'000, 20'000).bottleneck, Bottleneck::Memory);
    EXPECT_EQ(judged(10'000, 90'000).bottleneck, Bottleneck::Unknown);
    EXPECT_EQ(judged(10'000, 90'000).room(), std::nullopt);
    EXPECT_EQ(judged(10'000, 90'000, 11'000).bottleneck, Bottleneck::Memory);
    EXPECT_EQ(judged(10'000, 90'000, 45'000).bottleneck, Bottleneck::Compute);
    EXPECT_EQ(judged(10'000, 90'000, 45'000).room(), 2);
    EXPECT_EQ(judged(10'000, 90'000, {}, 30'000).bottleneck, Bottleneck::Compute);
    EXPECT_EQ(judged(10'000, 20'000, 5000).room(), 2);
}

TEST(Distance, ASmallCaseHasNoShareOfThePeak) {
    EXPECT_EQ(judged(400, 5000).bottleneck, Bottleneck::TooSmall);
    EXPECT_EQ(judged(400, 5000).shareOfPeak(), std::nullopt);
    EXPECT_EQ(judged(4000, 5000).shareOfPeak(), 0.8);
    EXPECT_EQ(judged(400, 500'000).bottleneck, Bottleneck::Unknown);
}

TEST(Distance, ATimeThatBeatsItsFloorWithholdsIt) {
    EXPECT_FALSE(judged(10'000, 9000).floor || judged(10'000, 9000).gigabytesPerSecond());
    EXPECT_EQ(judged(10'000, 9000).noFloor, NoFloor::BeatenFromCache);
    EXPECT_EQ(judged(100'000, 90'000).noFloor, NoFloor::BeatenByItself);
}

} // namespace
} // namespace ks::test
