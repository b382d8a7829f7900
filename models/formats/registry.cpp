#include "models/formats/registry.h"

#include "models/base/text.h"

namespace ks {

std::span<const Format* const> allFormats() {
    static constexpr std::array formats{
        &archiveFormat,
        &runPageFormat,
        &leaderboardFormat, // Before the catalog: a bundle holds its facts in rows of that shape.
        &catalogFormat,
        &manifestFormat,
        &notesFormat,
        &runReplyFormat,
        &runBundleFormat,
        &benchRecordFormat,
        &submissionFormat,
        &tracesFormat,
        &problemFormat,
        &gpuModeEvalFormat,
        &gpuModeReplyFormat,
        &starterKitFormat,
        &starterKitConsoleFormat,
        &kernelBenchFormat,
        &kernelBenchBaselineFormat,
        &ligerFormat,
        &ncuReportFormat,
        &ncuCsvFormat,
        &nsysFormat,
        &nvbenchFormat,
        &googleBenchmarkFormat,
        &cutlassFormat,
        &anyTableFormat, // After the tools whose files are tables.
    };
    return formats;
}

Result<const Format*, std::string> findFormat(std::string_view name, std::span<const Format* const> formats) {
    std::vector<std::string> names;
    for (const Format* format : formats) {
        if (format->name == lowered(name)) {
            return format;
        }
        names.emplace_back(format->name);
    }
    return excerpt(name) + " is no format. Choose from " + joined(names, ", ");
}

} // namespace ks
