// The command for the peaks that floors rest on.
#include "app/cli/commands.h"
#include "models/base/text.h"
#include "models/hardware/typed_peaks.h"
#include "models/library/setting_store.h"
#include "models/reports/sheets/problem_sheets.h"

#include <algorithm>

namespace ks::cli {
namespace {

/// In the order of TypedPeaks::figures.
constexpr auto figureOptions = std::to_array<Option>({
    {"--bandwidth", "GB/S", "Its memory's peak"},
    {"--fp4", "TFLOP/S", "Its dense peak in fp4"},
    {"--fp8", "TFLOP/S", "In fp8"},
    {"--bf16", "TFLOP/S", "In bf16 and fp16"},
    {"--tf32", "TFLOP/S", "In tf32"},
    {"--fp32", "TFLOP/S", "In fp32"},
    {"--fp64", "TFLOP/S", "In fp64"},
    {"--cache", "MIB", "The size of its last cache"},
    {"--sms", "COUNT", "How many SMs or compute units it has"},
});

Result<Done> change(const Invocation& invocation, const std::string& gpu) {
    auto library = Library::open(invocation.library);
    const auto notebook = library ? library->notebook() : library.error();
    if (!notebook) {
        return notebook.error();
    }
    if (invocation.has("--reset")) {
        return library->settings().forgetPeaks(gpu);
    }
    const GpuPeaks* known = peaksOf(gpu, notebook->gpus);
    auto typed = TypedPeaks::of(known != nullptr ? *known : GpuPeaks{gpu});
    for (std::size_t i = 0; i < figureOptions.size(); ++i) {
        typed.figures.at(i) = invocation.option(figureOptions[i].name).value_or(typed.figures.at(i));
    }
    const auto peaks = typed.checked();
    return peaks ? library->settings().remember(*peaks) : peaks.error();
}

Exit listGpus(const Invocation& invocation) {
    const auto gpu = joined(invocation.operands, " ");
    const bool sets =
        std::ranges::any_of(figureOptions, [&](const Option& option) { return invocation.has(option.name); });
    if (sets || invocation.has("--reset")) {
        if (gpu.empty() || sets == invocation.has("--reset")) {
            return invocation.fail("give a GPU's name, then its peaks or --reset", Exit::Usage);
        }
        if (const auto done = change(invocation, gpu); !done) {
            return invocation.report(done.error());
        }
    }
    const auto library = invocation.openForReading();
    const auto notebook = library ? library->notebook() : library.error();
    if (!notebook) {
        return invocation.report(notebook.error());
    }
    Sheet sheet = peaksSheet(notebook->gpus);
    const GpuPeaks* wanted = peaksOf(gpu, notebook->gpus);
    std::erase_if(sheet.items, [&](std::size_t item) {
        return !gpu.empty() && (wanted == nullptr || sheet.columns.front().shown(item) != wanted->name);
    });
    sheet.emptyText = "Its peaks are not known. Give them with --bandwidth, --bf16 and so on.";
    return invocation.print(std::move(sheet));
}

} // namespace

std::vector<Command> gpuCommands() {
    std::vector<Option> options(figureOptions.begin(), figureOptions.end());
    options.push_back({"--reset", nullptr, "Take your figures for it back"});
    return {{"gpus",
             "List the peaks of GPUs, or give one's; an empty value takes it away",
             listGpus,
             {"GPU", "Its name, as its driver has it"},
             Prints::List,
             options}};
}

} // namespace ks::cli
