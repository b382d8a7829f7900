#pragma once

#include "models/catalog/snapshot.h"

// A report on a run for KernelIndex's tracker. Kernelscope prepares it, and sends nothing.
namespace ks {

enum class IssueReason { IncorrectResult, WrongAttribution, Licence, Comparability, Other };

inline constexpr std::array<std::string_view, 5> issueReasonNames{"incorrect-result", "wrong-attribution",
                                                                  "licence", "comparability", "other"};

/// "Incorrect result"
std::string titleOf(IssueReason reason);

struct IssueReport {
    std::string title;
    std::string body; ///< Markdown.
    /// The tracker's form, filled in.
    std::string address;
    /// False when the details are too long for an address, and must be pasted into the form.
    bool addressHoldsAll = true;

    std::string text() const { return title + "\n\n" + body; }
};

IssueReport issueReportOn(const Snapshot& snapshot, const Run& run, IssueReason reason,
                          std::string_view details);

} // namespace ks
