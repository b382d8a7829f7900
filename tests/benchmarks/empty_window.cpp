// The least that a Qt Widgets and Charts program can do: it ends once its window is painted.
#include <QApplication>
#include <QChartView>
#include <QMainWindow>
#include <QTimer>

#include <cstdlib>

namespace {

class View : public QChartView {
protected:
    void paintEvent(QPaintEvent* event) override {
        QChartView::paintEvent(event);
        QTimer::singleShot(0, [] { std::_Exit(0); });
    }
};

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QMainWindow window;
    window.setCentralWidget(new View);
    window.resize(1366, 768);
    window.show();
    return QApplication::exec();
}
