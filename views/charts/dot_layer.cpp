#include "views/charts/dot_layer.h"

#include <algorithm>

namespace ks {

DotLayer::DotLayer(const QImage& dot, QSizeF size)
    : dot_(dot.convertToFormat(QImage::Format_Alpha8)),
      coverage_((size * dot.devicePixelRatio()).toSize() + QSize(1, 1), QImage::Format_Indexed8),
      ratio_(dot.devicePixelRatio()) {
    coverage_.fill(0);
}

void DotLayer::add(QPointF at) {
    const QRect place((at * ratio_ - QPointF(dot_.width(), dot_.height()) / 2).toPoint(), dot_.size());
    const QRect seen = place & coverage_.rect();
    const qsizetype width = seen.width();
    const qsizetype dotStride = dot_.bytesPerLine();
    const qsizetype stride = coverage_.bytesPerLine();
    if (seen.isEmpty()) {
        return;
    }
    const uchar* from =
        dot_.constBits() + (seen.top() - place.top()) * dotStride + (seen.left() - place.left());
    uchar* to = coverage_.bits() + seen.top() * stride + seen.left();
    // In a crowd, most dots fall where nothing more can be seen.
    const uchar* last = to + (seen.height() - 1) * stride;
    if (std::min({to[0], to[width - 1], last[0], last[width - 1],
                  to[seen.height() / 2 * stride + width / 2]}) == 255) {
        return;
    }
    for (int row = 0; row < seen.height(); ++row) {
        for (qsizetype x = 0; x < width; ++x) {
            uchar& covered = to[row * stride + x];
            covered = static_cast<uchar>(covered + ((255 - covered) * from[row * dotStride + x] + 255) / 256);
        }
    }
}

QImage DotLayer::image(QColor color) const {
    QList<QRgb> shades;
    for (int alpha = 0; alpha < 256; ++alpha) {
        shades << qRgba(color.red(), color.green(), color.blue(), alpha);
    }
    QImage indexed = coverage_;
    indexed.setColorTable(shades);
    QImage image = indexed.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(ratio_);
    return image;
}

} // namespace ks
