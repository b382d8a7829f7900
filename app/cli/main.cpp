#include "app/cli/command_line.h"

#include <unistd.h>

#include <iostream>

int main(int argc, char** argv) {
    try {
        const ks::cli::Terminal terminal{std::cout, std::cerr, isatty(STDERR_FILENO) != 0};
        return static_cast<int>(ks::cli::run({argv + 1, argv + argc}, terminal, KERNELSCOPE_VERSION));
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}
