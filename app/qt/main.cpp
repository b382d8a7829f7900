// kernelscope-cli becomes this program for the commands that need Qt.
#include "app/cli/invocation.h"
#include "app/online/online_commands.h"
#include "app/qt/chart_command.h"
#include "app/qt/publish_command.h"
#include "views/common/bundled_fonts.h"

#include <QApplication>
#include <unistd.h>

#include <iostream>

int main(int argc, char** argv) {
    const auto withQt = [argv](const ks::cli::Invocation& invocation) {
        const bool publishes = invocation.command == "publish";
        if (!publishes && !invocation.command.starts_with("chart")) {
            return ks::cli::runOnline(invocation);
        }
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qunsetenv("QT_QPA_PLATFORMTHEME");
        qputenv("QT_LOGGING_RULES", "*.warning=false");
        int nameOnly = 1; // Qt would take a term such as -style for its own.
        ks::useBundledFonts();
        const QApplication application(nameOnly, argv);
        return publishes ? ks::cli::publish(invocation) : ks::cli::drawChart(invocation);
    };
    try {
        const ks::cli::Terminal terminal{std::cout, std::cerr, isatty(STDERR_FILENO) != 0, withQt};
        return static_cast<int>(ks::cli::run({argv + 1, argv + argc}, terminal, KERNELSCOPE_VERSION));
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}
