#include "models/reports/issue_report.h"

#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/reports/citations.h"
#include "models/reports/display.h"

#include <fmt/format.h>

namespace ks {
namespace {

/// GitHub refuses addresses beyond about 8 KiB.
constexpr std::size_t longestAddress = 7500;

/// In a code block, where no name can turn into markup or mention someone.
std::string identityOf(const Snapshot& snapshot, const Run& run) {
    std::string text;
    const auto add = [&](std::string_view label, const std::string& value) {
        text += value.empty() ? "" : fmt::format("    {:<16}{}\n", label, printable(value));
    };
    add("run", run.id().value_or(""));
    add("digest", run.digest().text());
    add("comparison key", run.group->provisional ? "" : run.group->key());
    add("implementation", runLabel(run));
    add("operation", run.group->operation.value_or(""));
    add("workload", run.group->workloadText());
    add("setup", run.group->setupLabel);
    add("result", joined({run.record->primary ? formatPrimary(run) : "", statusText(run.record->status)}));
    add("source", run.source != nullptr ? run.source->name : "");
    add("catalog", snapshot.catalogDate() && run.listing != nullptr ? snapshot.catalogDate()->date() : "");
    return text;
}

} // namespace

std::string titleOf(IssueReason reason) {
    constexpr std::array titles{"Incorrect result", "Wrong attribution", "Licence problem", "Not comparable",
                                "Other problem"};
    return titles.at(static_cast<std::size_t>(reason));
}

IssueReport issueReportOn(const Snapshot& snapshot, const Run& run, IssueReason reason,
                          std::string_view details) {
    const auto title =
        printable(fmt::format("{}: run {} of {}", titleOf(reason), run.digest().brief(), run.group->title));
    const auto bodyWith = [&](std::string_view words) {
        return fmt::format("{}\n\n{}\n\n{}", words, permalink(run), identityOf(snapshot, run));
    };
    const auto addressOf = [&](const std::string& body) {
        return fmt::format("https://github.com/SamMausberg/KernelIndex/issues/new?title={}&body={}",
                           percentEncoded(title), percentEncoded(body));
    };
    IssueReport report{title,
                       bodyWith(trimmed(details).empty() ? "(Say what is wrong here.)" : trimmed(details))};
    report.address = addressOf(report.body);
    if (report.address.size() > longestAddress) {
        report.address = addressOf(bodyWith("(Paste the details here.)"));
        report.addressHoldsAll = false;
    }
    return report;
}

} // namespace ks
