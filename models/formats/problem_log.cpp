#include "models/formats/problem_log.h"

#include "models/base/text.h"

#include <fmt/format.h>

namespace ks {
namespace {
constexpr std::size_t maxListed = 1000;
}

bool ProblemLog::accept(const RecordAt& record, const Findings& findings) {
    if (const auto* duplicate = findDuplicateKey(record.value)) {
        add(Severity::Error, record, *duplicate,
            fmt::format("duplicate key {}; remove one of the two", excerpt(duplicate->key)));
    } else if (!findings.errors.empty()) {
        for (const auto& error : findings.errors) {
            add(Severity::Error, record, *error.at, error.text);
        }
    } else if (unknownFields_ == Severity::Error && !findings.unknownFields.empty()) {
        for (const auto& field : findings.unknownFields) {
            add(Severity::Error, record, *field.at,
                fmt::format("unknown field {}; check its spelling, or remove it", excerpt(field.at->key)));
        }
    } else {
        for (const auto& field : findings.unknownFields) {
            if (warnedFields_.insert(field.text).second) {
                add(Severity::Warning, record, *field.at,
                    fmt::format("unknown field {}, which is kept as it is", field.text));
            }
        }
        return true;
    }
    ++refused_;
    return false;
}

void ProblemLog::tolerate(const RecordAt& record, const Findings& findings) {
    for (const auto& fault : findings.errors) {
        if (warnedFields_.insert(pointerTo(record.value, *fault.at).value_or("")).second) {
            add(Severity::Warning, record, *fault.at,
                fault.text + ". The row is kept without this value, as are others like it");
        }
    }
}

void ProblemLog::refuse(std::optional<std::int64_t> line, std::string message) {
    ++refused_;
    add(Severity::Error, line, std::move(message));
}

void ProblemLog::warn(std::optional<std::int64_t> line, std::string message) {
    add(Severity::Warning, line, std::move(message));
}

void ProblemLog::absorb(ProblemLog& inner) {
    refused_ += inner.refused_;
    for (auto& problem : inner.take()) {
        if (problems_.size() < maxListed) {
            problems_.push_back(std::move(problem));
        } else {
            ++unlisted_;
        }
    }
}

std::vector<Problem> ProblemLog::take() {
    if (unlisted_ > 0) {
        problems_.push_back({refused_ > 0 ? Severity::Error : Severity::Warning, file_, std::nullopt,
                             counted(unlisted_, "more problem") + " in this file, not listed"});
    }
    return std::exchange(problems_, {});
}

void ProblemLog::add(Severity severity, std::optional<std::int64_t> line, std::string message) {
    if (problems_.size() < maxListed) {
        problems_.push_back({severity, file_, line, std::move(message)});
    } else {
        ++unlisted_;
    }
}

void ProblemLog::add(Severity severity, const RecordAt& record, const JsonValue& node,
                     std::string_view message) {
    const auto pointer =
        problems_.size() < maxListed ? record.pointer + pointerTo(record.value, node).value_or("") : "";
    add(severity, record.lineOf(node), joined({pointer, std::string(message)}, ": "));
}

} // namespace ks
