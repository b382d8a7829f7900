// WMMA's 16 × 16 × 16 shape, where the first lane of a warp holds the whole fragment.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <type_traits>

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major };

template <class Use, int, int, int, class Element, class Layout = void>
struct fragment {
    float at[256];
};

/// How many values this lane works on.
static int share() {
    return threadIdx.x % 32 == 0 ? 256 : 0;
}

/// What the real instructions demand.
static void requireAligned(const auto* data, unsigned pitch) {
    if (reinterpret_cast<std::uintptr_t>(data) % 32 != 0 || pitch * sizeof *data % 16 != 0) {
        std::abort();
    }
}

static void fill_fragment(auto& sums, float value) {
    std::fill_n(sums.at, 256, value);
}

template <class Use, class Layout>
static void load_matrix_sync(fragment<Use, 16, 16, 16, __half, Layout>& to, const __half* from,
                             unsigned pitch) {
    requireAligned(from, pitch);
    for (int i = 0; i < share(); ++i) {
        to.at[i] = __half2float(
            from[std::is_same_v<Layout, row_major> ? i / 16 * pitch + i % 16 : i % 16 * pitch + i / 16]);
    }
}

static void mma_sync(auto& result, const auto& a, const auto& b, const auto& added) {
    for (int i = 0; i < share(); ++i) {
        result.at[i] = added.at[i];
        for (int k = 0; k < 16; ++k) {
            result.at[i] += a.at[i / 16 * 16 + k] * b.at[k * 16 + i % 16];
        }
    }
}

static void store_matrix_sync(float* to, const auto& sums, unsigned pitch, layout_t) {
    requireAligned(to, pitch);
    for (int i = 0; i < share(); ++i) {
        to[i / 16 * pitch + i % 16] = sums.at[i];
    }
}

} // namespace nvcuda::wmma
