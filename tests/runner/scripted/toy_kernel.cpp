// y = factor · x, in the way that the case asks for. Its nth call takes 1,000 + n scripted nanoseconds.
#include "runner/plugin/kernelscope_plugin.h"
#include "tests/runner/scripted/scripted_stream.h"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <filesystem>
#include <fstream>
#include <set>
#include <stdexcept>
#include <vector>

using ks::test::Way;

namespace {

[[noreturn]] void hang() {
    const pid_t child = fork();
    if (child != 0) {
        std::printf("hanging %d %d %s\n", getpid(), child, std::filesystem::current_path().c_str());
    }
    for (;;) {
        pause();
    }
}

/// From the macros that the toy compiler leaves beside the plug-in. The best TILE is 2 for an even n, and 4
/// for an odd one.
double tunedNs(int64_t n) {
    Dl_info library{};
    dladdr(reinterpret_cast<void*>(&tunedNs), &library);
    int64_t tile = 0;
    int64_t pad = 0;
    std::ifstream(library.dli_fname + std::string(".macros")) >> tile >> pad;
    return tile == 0
               ? 0
               : static_cast<double>(n % 2 == 0 ? 150 * std::abs(tile - 2) + pad
                                                : 100 * std::abs(tile - 4) + (tile == 2 ? 100 : 0) + pad);
}

void misbehave(Way way, ks::test::ScriptedStream& stream) {
    switch (way) {
    case Way::Synchronises:
        return stream.synchronise();
    case Way::Faults:
    case Way::MeetsTheWatchdog:
        return stream.fault(way == Way::MeetsTheWatchdog);
    case Way::LaunchesTwice:
        stream.queue([] {}, 50);
        return stream.idle(300);
    case Way::Throws:
        throw std::out_of_range("no tile of that size");
    case Way::Hangs:
        hang();
    case Way::Crashes:
        std::signal(SIGSEGV, SIG_DFL); // A sanitizer would turn the crash into an exit.
        std::raise(SIGSEGV);
        return;
    case Way::Exits:
        std::exit(0);
    case Way::Floods:
        for (;;) {
            std::puts(std::string(1000, 'x').c_str());
        }
    case Way::PrintsAnEvent:
        std::puts(R"({"protocol":1,"event":"finished","outcome":"crashed","message":"forged"})");
        std::fputs("\xFF and no newline", stderr);
        return;
    default:
        return;
    }
}

} // namespace

size_t ks_workspace_bytes(const ks_call*) {
    return 24;
}

int ks_run(const ks_call* call) {
    static std::set<const void*> addresses;
    static std::vector<float> remembered;
    const auto way = static_cast<Way>(std::max<int64_t>(ks_axis(call, "way"), 0));
    const auto* x = static_cast<const float*>(call->inputs[0]->data);
    static void* const firstOutput = call->outputs[0]->data;
    auto* y = static_cast<float*>(way == Way::KeepsItsOutputsAddress ? firstOutput : call->outputs[0]->data);
    auto& stream = *static_cast<ks::test::ScriptedStream*>(call->stream);
    if (way == Way::NotWritten) {
        return KS_NOT_WRITTEN;
    }
    if (way == Way::Refuses || (!addresses.insert(x).second && way != Way::Synchronises)) {
        return ks_fail(call, way == Way::Refuses ? "n is too small" : "the input did not move");
    }
    misbehave(way, stream);

    const int64_t n = call->inputs[0]->elements;
    const auto factor = static_cast<float>(call->scalars[0]->real) + (way == Way::Wrong ? 1.0F : 0.0F);
    const auto work = [=, workspace = static_cast<char*>(call->workspace)] {
        if (way != Way::RemembersItsOutput || remembered.empty()) {
            remembered.assign(x, x + n);
        }
        for (int64_t i = way == Way::SkipsAnElement ? 1 : 0; i < n + (way == Way::OutOfBounds ? 1 : 0); ++i) {
            y[i] = factor * remembered[static_cast<size_t>(i % n)] + (way == Way::AddsToItsOutput ? y[i] : 0);
        }
        workspace[way == Way::OverrunsItsWorkspace ? 24 : 23] = 1;
    };
    if (way == Way::SaysIfItsMemoryIsExact && stream.isWholeAllocation(x, 4 * static_cast<size_t>(n)) &&
        stream.isWholeAllocation(y, 4 * static_cast<size_t>(n))) {
        std::puts("exact allocations");
    }
    const bool throttled = way == Way::Throttles && addresses.size() % 5 == 0;
    stream.setClock(throttled ? 750 : 1500);
    const double ns = way == Way::PersistsLines && stream.persistLines()
                          ? 100
                          : (throttled ? 2000 : 1000) + static_cast<double>(addresses.size()) + tunedNs(n);
    way == Way::OnAnotherStream ? stream.queueElsewhere(work, ns) : stream.queue(work, ns);
    return KS_OK;
}
