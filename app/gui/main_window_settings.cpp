// What the window remembers between starts. Resetting the layout forgets the keys under layout/.
#include "app/gui/main_window.h"
#include "app/gui/page_stack.h"
#include "models/session/qt_text.h"
#include "views/common/theme.h"

#include <QDockWidget>
#include <QScreen>
#include <QToolBar>

namespace ks {

void MainWindow::restoreTheme() {
    const auto theme = settings_.value("theme").toString();
    Theme::instance().setMode(theme == "dark"    ? Theme::Mode::Dark
                              : theme == "light" ? Theme::Mode::Light
                                                 : Theme::Mode::System);
}

void MainWindow::restoreSettings() {
    if (!restoreGeometry(settings_.value("geometry").toByteArray())) {
        const QSize roomy(1500, 900);
        resize(roomy.boundedTo(screen()->availableSize()));
        if (size() != roomy) {
            setWindowState(Qt::WindowMaximized);
        }
    }
    defaultState_ = saveState();
    restoreLayout();
    selection_.setRankBy(settings_.value("rankBy").toString() == "score" ? RankBy::Score : RankBy::Latency);
    rememberedRun_ = Digest::parse(settings_.value("run").toString().toStdString());
}

void MainWindow::restoreLayout() {
    if (!restoreState(settings_.value("layout/docks").toByteArray())) {
        restoreState(defaultState_);
        resizeDocks({pageDocks_.front(), detailsDock_},
                    {std::min(width() * 24 / 100, 400), std::min(width() * 32 / 100, 560)}, Qt::Horizontal);
    }
    // These two show when they have something to say, whatever they did last time.
    problemsDock_->hide();
    noticeBar_->setVisible(library_.state() == LibrarySession::State::Sample);
    for (Page* page : pages_->residents()) {
        page->restoreLayout();
    }
}

void MainWindow::saveSettings() {
    pages_->turnToFirst(); // The next start is on this page, with its dock as it was left.
    const auto theme = Theme::instance().mode();
    settings_.setValue("theme", theme == Theme::Mode::Dark    ? "dark"
                                : theme == Theme::Mode::Light ? "light"
                                                              : "system");
    settings_.setValue("geometry", saveGeometry());
    settings_.setValue("layout/docks", saveState());
    for (const Page* page : pages_->residents()) {
        page->saveLayout();
    }
    settings_.setValue("rankBy", selection_.rankBy() == RankBy::Score ? "score" : "latency");
    if (selection_.run() != nullptr) {
        settings_.setValue("run", toQt(selection_.run()->digest().text()));
    }
}

} // namespace ks
