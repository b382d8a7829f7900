// A step of the build: kernelscope-describe man|bash|zsh FILE
#include "packaging/describe/describe.h"

#include <fstream>
#include <iostream>

int main(int argc, char** argv) {
    try {
        const std::string_view form = argc == 3 ? argv[1] : "";
        const auto commands = ks::cli::allCommands();
        const auto text = form == "man"    ? manualPage(commands, KERNELSCOPE_VERSION)
                          : form == "bash" ? bashCompletion(commands)
                          : form == "zsh"  ? zshCompletion(commands)
                                          : throw std::invalid_argument("give man, bash or zsh, then a file");
        return (std::ofstream(argv[2]) << text).flush() ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}
