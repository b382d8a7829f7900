// The commands that take records in, or check them.
#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/cli/text_table.h"
#include "models/formats/delimited.h"
#include "models/formats/inspection.h"
#include "models/records/text.h"

#include <algorithm>

namespace ks::cli {
namespace {

std::vector<Input> inputsOf(const Invocation& invocation) {
    std::vector<Input> inputs;
    std::ranges::transform(invocation.operands, std::back_inserter(inputs), Input::argument);
    return inputs;
}

} // namespace

Exit importFiles(const Invocation& invocation) {
    ImportReport report;
    std::optional<int> shownPercent;
    const auto showProgress = [&](double fraction) {
        const int percent = static_cast<int>(fraction * 100);
        if (invocation.terminal.showsProgress && std::exchange(shownPercent, percent) != percent) {
            invocation.terminal.err << "\rImporting " << percent << '%' << std::flush;
        }
    };
    if (auto library = Library::open(invocation.library)) {
        report = library->import(inputsOf(invocation), {.progress = showProgress});
    } else {
        report.problems.push_back(library.error());
    }
    if (shownPercent) {
        invocation.terminal.err << "\r              \r";
    }

    const Exit exit = invocation.report(report.problems);
    invocation.out() << (invocation.format == Format::Json ? importJson(report) : report.summary()) << '\n';
    return exit;
}

Exit digestFiles(const Invocation& invocation) {
    const auto inspection = inspect(inputsOf(invocation), Severity::Warning);
    if (invocation.format == Format::Json) {
        invocation.out() << digestsJson(inspection.manifests) << '\n';
    } else if (invocation.format == Format::Csv) {
        invocation.out() << "file,kind,name,digest\n";
        for (const auto& found : inspection.manifests) {
            invocation.out() << csvText(found.file) << ',' << nameOf(found.kind) << ',' << csvText(found.name)
                             << ',' << found.digest.text() << '\n';
        }
    } else {
        TextTable table({{"Digest"}, {"Kind"}, {"Name"}, {"File"}});
        for (const auto& found : inspection.manifests) {
            table.add({found.digest.text(), std::string(nameOf(found.kind)), found.name, found.file});
        }
        invocation.out() << table.text();
    }
    return invocation.report(inspection.problems);
}

Exit validateFiles(const Invocation& invocation) {
    const auto inspection = inspect(inputsOf(invocation), Severity::Error);
    const Exit exit = invocation.report(inspection.problems);
    if (invocation.format == Format::Json) {
        invocation.out() << validationJson(exit == Exit::Done, inspection.problems) << '\n';
    } else if (exit == Exit::Done) {
        invocation.out() << "Valid: " << counted(std::ssize(inspection.manifests), "manifest") << '\n';
    } else {
        invocation.out() << "Not valid: "
                         << counted(
                                std::ranges::count(inspection.problems, Severity::Error, &Problem::severity),
                                "error")
                         << '\n';
    }
    return exit;
}

Exit verifyLibrary(const Invocation& invocation) {
    const auto library = invocation.openForReading();
    const auto result = library ? library->verify() : library.error();
    if (!result) {
        return invocation.report(result.error());
    }
    for (const auto& digest : result->failed) {
        invocation.fail("the stored manifest " + digest.text() +
                        " no longer has that digest. Import its file again to mend it");
    }
    if (invocation.format == Format::Json) {
        invocation.out() << verificationJson(*result) << '\n';
    } else {
        invocation.out() << "Hashed " << counted(result->checked, "manifest")
                         << " again: " << result->failed.size() << " failed\n";
    }
    return result->failed.empty() ? Exit::Done : Exit::Failed;
}

} // namespace ks::cli
