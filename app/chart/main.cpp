// kernelscope-cli becomes this program for its `chart` command.
#include "app/chart/chart_command.h"

#include <QApplication>

#include <iostream>

int main(int argc, char** argv) {
    try {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qunsetenv("QT_QPA_PLATFORMTHEME");
        qputenv("QT_LOGGING_RULES", "*.warning=false");
        int nameOnly = 1; // Qt would take a term such as -style for its own.
        const QApplication application(nameOnly, argv);
        const ks::cli::Terminal terminal{std::cout, std::cerr, false, ks::cli::drawChart};
        return static_cast<int>(ks::cli::run({argv + 1, argv + argc}, terminal, KERNELSCOPE_VERSION));
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}
