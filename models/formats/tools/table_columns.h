#pragma once

#include "models/base/problem.h"
#include "models/base/table_layout.h"

#include <span>

// What the columns of a user's own table hold.
namespace ks {

/// A time or a throughput.
struct ValueUnit {
    std::string name;
    std::optional<double> nsPerUnit; ///< Empty for a throughput.

    /// `ms`, `usec`, `GB/s`, `TFLOPS`, `tokens_per_s`
    static std::optional<ValueUnit> named(std::string_view text);
};

struct ValueColumn {
    std::size_t place = 0;
    std::string name; ///< Its heading, without the unit.
    ValueUnit unit;

    /// From a heading such as `Triton (GB/s)`, `time [ms]` or `latency_us`.
    static std::optional<ValueColumn> withUnitIn(std::string_view heading, std::size_t place = 0);
};

struct TableColumns {
    std::vector<std::size_t> axes;
    std::vector<ValueColumn> values;
};

/// The error says what is missing, or which column the heading lacks.
Result<TableColumns, std::string> columnsOf(std::span<const std::string> heading, const TableLayout& layout);

} // namespace ks
