#pragma once

#include "models/base/axes.h"
#include "models/base/shared_text.h"

#include <variant>

// What tells one case of a trial from another.
namespace ks {

using ParameterValue = std::variant<std::int64_t, double, bool, std::string>;

struct Parameter {
    std::string name; ///< As the harness spells it.
    ParameterValue value;

    /// Also of a text of digits, as some harnesses write every value as text.
    std::optional<std::int64_t> wholeNumber() const;
    /// `4096`, `0.1`, `true` or `bf16`
    std::string valueText() const;
    friend bool operator==(const Parameter&, const Parameter&) = default;
};

using Parameters = std::vector<Parameter>;

/// In any letter case. Null if there is none.
const Parameter* parameterNamed(const Parameters& parameters, std::string_view name);
Parameters parametersOf(const Axes& axes);
/// Those that are whole numbers, named in lower case.
Axes axesAmong(const Parameters& parameters);
/// `dtype=bf16, m=1024`
std::string describeParameters(const Parameters& parameters);
/// The same for the same parameters, in any order and letter case of their names.
std::string identityOf(const Parameters& parameters);

/// The parameters of each case of a trial, packed as a library stores them. Thousands of trials run the same
/// cases, and can share one.
class PackedParameters {
public:
    PackedParameters() = default;
    explicit PackedParameters(SharedText bytes) : bytes_(std::move(bytes)) {}
    static PackedParameters of(std::span<const Parameters* const> cases);

    std::string_view bytes() const { return bytes_; }
    /// Empty if the bytes are damaged.
    std::vector<Parameters> unpacked() const;

private:
    SharedText bytes_;
};

} // namespace ks
