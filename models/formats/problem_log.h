#pragma once

#include "models/base/field.h"
#include "models/base/problem.h"

#include <set>

namespace ks {

/// One record of a document, which is accepted or refused alone.
struct RecordAt {
    JsonValue& value;
    std::int64_t line = 0; ///< Of the document's start.
    std::string pointer;   ///< From the document's root.

    RecordAt child(JsonValue& node, std::string_view step) const {
        return {node, line, pointer + "/" + std::string(step)};
    }
    /// Calls `read` with each item of this list.
    void forEachItem(const auto& read) const {
        for (auto& item : value.children()) {
            read(child(item, std::to_string(&item - value.firstChild)));
        }
    }
    std::int64_t lineOf(const JsonValue& node) const { return node.line != 0 ? node.line : line; }
};

/// Gathers the problems of one file, and gives each its place.
class ProblemLog {
public:
    ProblemLog(std::string file, Severity unknownFields)
        : file_(std::move(file)), unknownFields_(unknownFields) {}

    /// Reports the findings, and says whether the record may be kept.
    bool accept(const RecordAt& record, const Findings& findings);
    /// Reports faults that cost only the value at fault, each column's once.
    void tolerate(const RecordAt& record, const Findings& findings);
    void refuse(std::optional<std::int64_t> line, std::string message);
    void warn(std::optional<std::int64_t> line, std::string message);

    /// Takes over what was found in a file inside this one.
    void absorb(ProblemLog& inner);

    Severity unknownFields() const { return unknownFields_; }
    std::int64_t refused() const { return refused_; }
    std::vector<Problem> take();

private:
    void add(Severity severity, std::optional<std::int64_t> line, std::string message);
    void add(Severity severity, const RecordAt& record, const JsonValue& node, std::string_view message);

    std::string file_;
    Severity unknownFields_;
    std::vector<Problem> problems_;
    std::set<std::string> warnedFields_;
    std::int64_t refused_ = 0;
    std::int64_t unlisted_ = 0;
};

} // namespace ks
