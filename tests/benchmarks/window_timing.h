#pragma once

#include "app/gui/main_window.h"
#include "tests/benchmarks/timing.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>

namespace ks::benchmark {

/// Knows the longest time that it spent on one event, in which the window could answer nothing else.
class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override {
        if (QThread::currentThread() != thread() || std::exchange(inside_, true)) {
            return QApplication::notify(receiver, event);
        }
        bool handled = false;
        longest_ =
            std::max(longest_, millisecondsOf([&] { handled = QApplication::notify(receiver, event); }));
        inside_ = false;
        return handled;
    }

    double takeLongest() { return std::exchange(longest_, 0); }

private:
    bool inside_ = false;
    double longest_ = 0;
};

inline void runUntil(const std::function<bool()>& done) {
    QEventLoop loop;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, [&] {
        if (done()) {
            loop.quit();
        }
    });
    poll.start(1);
    loop.exec();
}

/// Runs the action as an event, and watches the window until it has been idle for a while.
inline void perform(const MainWindow& window, const std::function<void()>& action) {
    QTimer::singleShot(0, action);
    int quiet = 0;
    runUntil([&] { return (quiet = window.busy() ? 0 : quiet + 1) > 60; });
}

inline void press(const MainWindow& window, QWidget* widget, int key, Qt::KeyboardModifiers modifiers = {},
                  const QString& text = {}) {
    perform(window, [&] {
        QKeyEvent event(QEvent::KeyPress, key, modifiers, text);
        QCoreApplication::sendEvent(widget, &event);
    });
}

/// Letter by letter, and then deletes it.
inline void type(const MainWindow& window, QLineEdit* field, const QString& text) {
    for (const QChar letter : text) {
        press(window, field, 0, {}, letter);
    }
    field->selectAll();
    press(window, field, Qt::Key_Backspace);
}

// In trial_timings.cpp.
/// `traces` must be new to the library.
void timeTrialPages(TimedApplication& application, MainWindow& window, const QString& traces);
/// Closes the window, while it catches up with the folder.
void timeWatching(std::unique_ptr<MainWindow> window, const std::string& folder);

} // namespace ks::benchmark
