#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace ks {

enum class Severity { Warning, Error };

/// The value of a Result that has nothing to tell but success.
struct Done {};

/// Something wrong with a file: where it is, and a message with the cause and the remedy.
struct Problem {
    Severity severity = Severity::Error;
    std::string file;
    std::optional<std::int64_t> line;
    std::string message;
};

constexpr const char* nameOf(Severity severity) {
    return severity == Severity::Error ? "error" : "warning";
}

/// A value, or the reason why there is none.
template <class T, class Error = Problem>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::in_place_index<0>, std::move(value)) {}
    Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }
    T& operator*() { return std::get<0>(state_); }
    const T& operator*() const { return std::get<0>(state_); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    const Error& error() const { return std::get<1>(state_); }

private:
    std::variant<T, Error> state_;
};

} // namespace ks
