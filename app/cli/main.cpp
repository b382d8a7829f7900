#include "app/cli/invocation.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstring>
#include <iostream>

namespace {

std::optional<std::size_t> outputWidth() {
    winsize size{};
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0
               ? std::optional<std::size_t>(size.ws_col)
               : std::nullopt;
}

/// Becomes the program that has Qt, with the same arguments. It is beside this one until they are
/// installed.
ks::cli::Exit handOver(const ks::cli::Invocation& invocation, char** argv) {
    std::error_code unknown;
    const auto folder = std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
    auto program = folder / "kernelscope-qt";
    if (!std::filesystem::exists(program, unknown)) {
        program = (folder / KERNELSCOPE_HELPERS / program.filename()).lexically_normal();
    }
    execv(program.c_str(), argv);
    return invocation.fail("this command is carried out by " + program.string() +
                           ", which can't be started: " + std::strerror(errno));
}

} // namespace

int main(int argc, char** argv) {
    try {
        const ks::cli::Terminal terminal{
            std::cout,
            std::cerr,
            isatty(STDERR_FILENO) != 0,
            [argv](const auto& invocation) { return handOver(invocation, argv); },
            [](std::shared_ptr<const void> object) {
                static auto* const kept = new std::vector<std::shared_ptr<const void>>;
                kept->push_back(std::move(object));
            },
            outputWidth()};
        return static_cast<int>(ks::cli::run({argv + 1, argv + argc}, terminal, KERNELSCOPE_VERSION));
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}
