#include "runner/harness/compiling.h"

#include "models/base/text.h"
#include "runner/harness/case_measuring.h"
#include "runner/protocol/diagnostics.h"
#include "runner/protocol/kernel_resources.h"
#include "runner/system/files.h"
#include "runner/system/process.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <fstream>
#include <future>

namespace ks::runner {
namespace {

/// With no GPU to go by, that of the leaderboard, or the nearest that this nvcc knows.
std::optional<std::string> likelyArchitecture(const Compiler& compiler) {
    const auto known = outputOf({compiler.program, "--list-gpu-code"}).value_or(std::vector<std::string>());
    for (const auto* name : {"sm_100", "sm_90", "sm_80"}) {
        if (std::ranges::count(known, name) > 0) {
            return name;
        }
    }
    return std::nullopt;
}

bool choosesArchitecture(const Compilation& compilation) {
    return std::ranges::any_of(compilation.flags, [](const std::string& flag) {
        return flag.starts_with("-arch") || flag.starts_with("-gencode") ||
               flag.starts_with("--gpu-architecture") || flag.starts_with("--generate-code");
    });
}

std::vector<std::string> flagsFor(const Compiler& compiler, const Compilation& compilation) {

    std::vector<std::string> flags{"-shared",    "-O3",
                                   "-Xcompiler", "-fPIC",
                                   "-Xlinker",   "--no-undefined",
                                   "-Xlinker",   "-rpath=" + (compiler.toolkit() / "lib64").string()};
    const auto architecture = choosesArchitecture(compilation) ? std::nullopt
                              : compilation.architecture       ? compilation.architecture
                                                               : likelyArchitecture(compiler);
    if (architecture) {
        // From Hopper on, the newest tensor-core instructions need the target with an "a".
        const auto number = parseInteger(replaced(*architecture, "sm_", "")).value_or(0);
        flags.push_back(
            fmt::format("-gencode=arch=compute_{0}{1},code=sm_{0}{1}", number, number >= 90 ? "a" : ""));
    }
    return flags;
}

void readPtxIn(const std::filesystem::path& folder, ResourceReader& resources) {
    std::error_code error;
    for (const auto& file : std::filesystem::directory_iterator(folder, error)) {
        std::ifstream ptx(file.path().extension() == ".ptx" ? file.path() : "");
        for (std::string line; std::getline(ptx, line);) {
            resources.read(line);
        }
    }
}

Verdict verdictOnFailure(const char* source, const Ending& ending,
                         const std::optional<std::string>& firstError, const Compilation& compilation) {
    switch (ending.how) {
    case Ending::How::Stopped:
        return {Outcome::Cancelled, "Cancelled while compiling"};
    case Ending::How::TimedOut:
        return {Outcome::TimedOut,
                fmt::format("Compiling {} took more than {} s", source, compilation.timeoutSeconds)};
    default:
        if (const auto advice = unknownArchitectureIn(firstError.value_or(""));
            advice && !choosesArchitecture(compilation)) {
            return {Outcome::ToolMissing, *advice};
        }
        return {Outcome::CompileError, fmt::format("{} doesn't compile: {}", source,
                                                   firstError.value_or("nvcc " + ending.described()))};
    }
}

} // namespace

std::optional<Compiler> Compiler::find() {
    const char* chosen = std::getenv("CUDACXX");
    const char* home = std::getenv("CUDA_HOME");
    const auto names =
        chosen != nullptr
            ? std::vector<std::string>{chosen}
            : std::vector<std::string>{"nvcc", fmt::format("{}/bin/nvcc", home != nullptr ? home : ""),
                                       "/usr/local/cuda/bin/nvcc"};
    for (const auto& name : names) {
        if (const auto program = findProgram(name)) {
            Compiler compiler{*program};
            for (const auto& line : outputOf({*program, "--version"}).value_or(std::vector<std::string>())) {
                if (const auto at = line.find(", V"); at != std::string::npos) {
                    compiler.version = "nvcc " + line.substr(at + 3);
                }
            }
            return compiler;
        }
    }
    return std::nullopt;
}

std::filesystem::path Compiler::toolkit() const {
    std::error_code error;
    return std::filesystem::canonical(program, error).parent_path().parent_path();
}

std::optional<Verdict> compilePlugins(const Compiler& compiler, const Compilation& compilation,
                                      const EventSink& emit) {
    const auto flags = flagsFor(compiler, compilation);
    std::atomic<bool> abandoned = false;
    const auto compile = [&](const char* source, const std::vector<std::string>& own,
                             const EventSink& log) -> std::optional<Verdict> {
        ResourceReader resources;
        std::vector<std::string> arguments{compiler.program, source, "-o",
                                           libraryOf(compilation.built, source)};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        arguments.insert(arguments.end(), compilation.flags.begin(), compilation.flags.end());
        arguments.insert(arguments.end(), own.begin(), own.end());
        log(LogLine{"$ " + shellLine(arguments)});
        // A compiler that is killed leaves its temporary files behind.
        arguments.insert(arguments.begin(), {"env", "TMPDIR=" + compilation.built.string()});

        LogLimiter limiter(std::size_t{256} << 10U);
        std::optional<std::string> firstError;
        const auto onLine = [&](Channel, std::string_view text) {
            if (const auto line = resources.read(text) ? std::nullopt : limiter.pass(text)) {
                firstError = firstError ? firstError : errorIn(line->text);
                log(*line);
            }
        };
        const Ending ending = runProcess({arguments, compilation.folder},
                                         {.onLine = onLine,
                                          .stopped = [&] { return abandoned || Interruption::happened(); },
                                          .timeLimit = std::chrono::seconds(compilation.timeoutSeconds)});
        if (!ending.succeeded()) {
            return verdictOnFailure(source, ending, firstError, compilation);
        }
        if (std::string_view(source) == kernelFile) {
            readPtxIn(compilation.built, resources);
            log(KernelList{resources.kernels()});
        }
        return std::nullopt;
    };

    emit(Progress{Phase::Compiling});
    std::vector<Event> referenceLog;
    auto reference = std::async(std::launch::async, [&] {
        return compile(referenceFile, {}, [&](const Event& event) { referenceLog.push_back(event); });
    });
    auto own = compilation.kernelFlags;
    own.insert(own.end(), resourceFlags.begin(), resourceFlags.end());
    own.push_back("--keep-dir=" + compilation.built.string());
    if (auto verdict = compile(kernelFile, own, emit)) {
        abandoned = true;
        return verdict;
    }
    auto verdict = reference.get();
    std::ranges::for_each(referenceLog, emit);
    return verdict;
}

} // namespace ks::runner
