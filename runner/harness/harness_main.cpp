#include "runner/harness/harness_main.h"

#include "models/base/text.h"
#include "runner/harness/self_test.h"
#include "runner/system/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <getopt.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>

namespace ks::runner {
namespace {

std::string usage() {
    std::string text = R"(Compiles a CUDA kernel, checks it against its reference and times it.

kernelscope-harness run DIR [OPTION…]   Measure a job folder; prints one JSON event to a line
kernelscope-harness call DIR --cases N  Call once the kernel that --keep has left, under a profiler or sanitizer
  kernelscope-harness devices             List the GPUs, as one such event
kernelscope-harness selftest            Check the harness itself on a GPU
kernelscope-harness --version

  --cases LIST           Which cases, such as 1,3-5 (all)
  --device N             Which GPU (0)
  --timer cupti|events   (CUPTI if it can be loaded, else events)
  --define NAME=VALUE    A macro for the kernel; may be repeated
  --keep DIR             Build into this new folder, with line information
)";
    for (const auto& option : measuringOptions) {
        text += fmt::format("  --{:<20} {} ({})\n", fmt::format("{} N", option.name), option.help,
                            Measuring().*option.member);
    }
    return text +
           "\nExit status: 0 passed, 1 failed, 2 bad input, 3 compile error, 4 no GPU, 5 time-out or crash\n";
}

struct Arguments {
    std::vector<std::string> words;
    HarnessOrder order;
    bool help = false;
    bool version = false;
};

/// Returns what is wrong with it.
std::optional<std::string> applyOption(std::string_view name, const std::string& value,
                                       Arguments& arguments) {
    const auto* measuring = std::ranges::find(measuringOptions, name, &MeasuringOption::name);
    if (measuring != measuringOptions.end() || name == "device") {
        const bool isDevice = name == "device";
        const std::int64_t least = isDevice ? 0 : measuring->least;
        const std::int64_t most = isDevice ? 1023 : measuring->most;
        const auto number = parseInteger(value);
        if (!number || *number < least || *number > most) {
            return fmt::format("--{} takes a whole number from {} to {}", name, least, most);
        }
        (isDevice ? arguments.order.device : arguments.order.measuring.*measuring->member) = *number;
    } else if (name == "cases") {
        arguments.order.cases = value;
    } else if (name == "timer") {
        arguments.order.timer = enumNamed<Timer>(timerOptions, value);
        if (!arguments.order.timer) {
            return "--timer takes cupti or events";
        }
    } else if (name == "define") {
        arguments.order.defines.push_back(value);
    } else if (name == "keep") {
        arguments.order.keptIn = std::filesystem::absolute(value);
    } else if (name == "bus") {
        arguments.order.pciBusId = value;
    } else {
        (name == "help" ? arguments.help : arguments.version) = true;
    }
    return std::nullopt;
}

Result<Arguments, std::string> parseArguments(int argc, char** argv) {
    std::vector<option> options{{"help", no_argument},        {"version", no_argument},
                                {"cases", required_argument}, {"device", required_argument},
                                {"timer", required_argument}, {"define", required_argument},
                                {"keep", required_argument},  {"bus", required_argument}};
    for (const auto& measuring : measuringOptions) {
        options.push_back({measuring.name, required_argument});
    }
    options.push_back({});

    Arguments arguments;
    opterr = 0;
    int index = 0;
    for (int found = 0; (found = getopt_long(argc, argv, "", options.data(), &index)) != -1;) {
        if (found != 0) {
            return excerpt(argv[optind - 1]) + " is no option, or lacks its value. See --help";
        }
        if (auto fault = applyOption(options[static_cast<std::size_t>(index)].name,
                                     optarg != nullptr ? optarg : "", arguments)) {
            return *fault;
        }
    }
    arguments.words.assign(argv + optind, argv + argc);
    return arguments;
}

EventSink sinkTo(int descriptor) {
    return [descriptor](const Event& event) {
        const std::string line = eventLine(event) + "\n";
        for (std::string_view rest = line; !rest.empty();) {
            const auto written = write(descriptor, rest.data(), rest.size());
            if (written < 0 && errno != EINTR) {
                return;
            }
            rest.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
        }
    };
}

[[noreturn]] void beCaseProcess(const HarnessOrder& order, Platform& platform) {
    // A hanging kernel must not outlive a harness that is killed.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit noCoreFile{0, 0};
    setrlimit(RLIMIT_CORE, &noCoreFile);
    fcntl(eventDescriptor, F_SETFD, FD_CLOEXEC);
    setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    runBuiltCase(order, platform, sinkTo(eventDescriptor));
    std::fflush(nullptr);
    // The plug-ins' destructors could wait for a device that has failed.
    _exit(0);
}

/// It prints no events, as the tool that watches it may not pass their descriptor on.
[[noreturn]] void callOnce(HarnessOrder order, Platform& platform) {
    order.timer.reset();
    Verdict verdict;
    runBuiltCase(order, platform, [&](const Event& event) {
        if (const auto* result = std::get_if<CaseResult>(&event);
            result != nullptr && result->status != Status::Passed) {
            verdict = {Outcome::Failed, result->message};
        } else if (const auto* ended = std::get_if<Verdict>(&event)) {
            verdict = *ended;
        }
    });
    if (verdict.outcome != Outcome::Passed) {
        fmt::print(stderr, "{}\n", verdict.message);
    }
    // Not _exit: a profiler writes its report as the process ends.
    std::exit(exitStatusOf(verdict.outcome));
}

int carryOut(Arguments arguments, Platform& platform) {
    const auto& words = arguments.words;
    const auto is = [&](std::string_view command, std::size_t count) {
        return words.size() == count + 1 && words[0] == command;
    };
    if (words.size() == 2) {
        arguments.order.folder = std::filesystem::absolute(words[1]);
    }
    if (is("case", 1)) {
        beCaseProcess(arguments.order, platform);
    }
    if (is("call", 1)) {
        callOnce(arguments.order, platform);
    }
    const Interruption interruption;
    const EventSink emit = sinkTo(STDOUT_FILENO);
    if (is("run", 1)) {
        const Verdict verdict = runFolder(arguments.order, platform, emit);
        emit(verdict);
        return exitStatusOf(verdict.outcome);
    }
    if (is("devices", 0)) {
        emit(platform.devices());
        return 0;
    }
    if (is("selftest", 0)) {
        return runSelfTest(arguments.order, platform);
    }
    fmt::print(stderr, "{}", usage());
    return exitStatusOf(Outcome::BadInput);
}

} // namespace

int harnessMain(int argc, char** argv, Platform& platform) {
    const auto arguments = parseArguments(argc, argv);
    if (!arguments) {
        fmt::print(stderr, "{}\n", arguments.error());
        return exitStatusOf(Outcome::BadInput);
    }
    if (arguments->help || arguments->version) {
        fmt::print("{}", arguments->help ? usage() : "kernelscope-harness " KERNELSCOPE_VERSION "\n");
        return 0;
    }
    try {
        return carryOut(*arguments, platform);
    } catch (const std::exception& error) {
        fmt::print(stderr, "kernelscope-harness: {}\n", error.what());
        return exitStatusOf(Outcome::Crashed);
    }
}

} // namespace ks::runner
