#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace ks {

/// How a measurement ended, in KernelIndex's words. Published runs, trials and the harness all use them.
enum class Status : std::uint8_t {
    Passed,
    IncorrectShape,
    IncorrectDtype,
    IncorrectNumerical,
    CompileError,
    RuntimeError,
    Timeout,
    ResourceExceeded,
    InvalidReference,
    PolicyViolation,
    SuspectedRewardHack,
    IncompleteEvidence,
    Revoked,
};

inline constexpr std::array<std::string_view, 13> statusNames{"passed",
                                                              "incorrect_shape",
                                                              "incorrect_dtype",
                                                              "incorrect_numerical",
                                                              "compile_error",
                                                              "runtime_error",
                                                              "timeout",
                                                              "resource_exceeded",
                                                              "invalid_reference",
                                                              "policy_violation",
                                                              "suspected_reward_hack",
                                                              "incomplete_evidence",
                                                              "revoked"};

constexpr std::string_view nameOf(Status status) {
    return statusNames[static_cast<std::size_t>(status)];
}

} // namespace ks
