#include "app/gui/main_window.h"
#include "views/common/bundled_fonts.h"
#include "views/common/prompts.h"

#include <QApplication>
#include <QCommandLineParser>

#include <algorithm>
#include <array>
#include <iostream>

namespace {

/// Exits after --help, --version or wrong usage, none of which needs a display.
ks::StartOptions parseArguments(const QStringList& arguments) {
    QCommandLineParser parser;
    parser.setApplicationDescription("Browse, check and compare GPU kernel benchmark results.");
    parser.addPositionalArgument("FILE", "Files or folders to import.", "[FILE…]");
    parser.addOptions(
        {{{"h", "help"}, "Show this help."},
         {"version", "Show the version."},
         {"library", "The library (default: $KERNELSCOPE_LIBRARY, else in your data folder).", "FILE"},
         {"run", "Select this run: a digest's first 8 hex digits or more, a UUID or a permalink.", "RUN"},
         {"query", "Start with this search.", "TEXT"}});
    if (!parser.parse(arguments)) {
        std::cerr << "error: " << parser.errorText().toStdString() << " See kernelscope --help\n";
        std::exit(2);
    }
    if (parser.isSet("help")) {
        parser.showHelp();
    }
    if (parser.isSet("version")) {
        parser.showVersion();
    }
    return {parser.isSet("library") ? ks::pathOf(parser.value("library")) : ks::Library::defaultPath(),
            parser.positionalArguments(), parser.value("run"), parser.value("query")};
}

} // namespace

int main(int argc, char** argv) {
    QCoreApplication::setOrganizationName("kernelscope");
    QCoreApplication::setApplicationName("kernelscope");
    QCoreApplication::setApplicationVersion(KERNELSCOPE_VERSION);
    const auto options = [&] {
        const QCoreApplication withoutDisplay(argc, argv);
        return parseArguments(QCoreApplication::arguments());
    }();

    // Qt would abort, and advise reinstalling.
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                            qEnvironmentVariableIsEmpty)) {
        std::cerr << "error: there is no display to open the window on. kernelscope-cli, beside this "
                     "program, needs none\n";
        return 1;
    }
    ks::useBundledFonts();
    const QApplication application(argc, argv);
    QGuiApplication::setDesktopFileName("kernelscope");
    QSettings settings;
    ks::MainWindow window(options, settings);
    window.show();
    return QApplication::exec();
}
