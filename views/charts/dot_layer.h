#pragma once

#include <QImage>

namespace ks {

/// A picture of many equal, translucent dots. Blending their coverage by hand takes a tenth of the time that
/// QPainter needs to stamp them.
class DotLayer {
public:
    /// `dot` is one of them, in the middle of a transparent image of the device's pixel ratio.
    DotLayer(const QImage& dot, QSizeF size);

    void add(QPointF at);
    QImage image(QColor color) const;

private:
    QImage dot_;
    QImage coverage_;
    double ratio_;
};

} // namespace ks
