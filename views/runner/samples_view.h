#pragma once

#include <QWidget>

#include <vector>

namespace ks::runner {

/// A histogram of one case's samples, over their quartiles and median.
class SamplesView : public QWidget {
    Q_OBJECT
public:
    SamplesView();
    void setSamples(std::vector<double> samplesNs);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<double> samplesNs_; ///< Ascending.
};

/// With the digits that tell samples apart: "12.352 µs".
QString preciseDuration(double nanoseconds);

} // namespace ks::runner
