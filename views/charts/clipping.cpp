#include "views/charts/clipping.h"

#include <algorithm>

namespace ks {

QList<QList<QPointF>> piecesWithin(const QList<QPointF>& path, const QRectF& area) {
    QList<QList<QPointF>> pieces;
    bool joins = false;
    for (qsizetype i = 1; i < path.size(); ++i) {
        const QPointF from = path[i - 1];
        const QPointF step = path[i] - from;
        // The shares of the step at which it has entered the area both ways, and first leaves it.
        double enters = 0;
        double leaves = 1;
        const auto narrow = [&](double start, double distance, double low, double high) {
            if (distance == 0) {
                leaves = start < low || start > high ? -1 : leaves;
                return;
            }
            const auto [first, last] = std::minmax({(low - start) / distance, (high - start) / distance});
            enters = std::max(enters, first);
            leaves = std::min(leaves, last);
        };
        narrow(from.x(), step.x(), area.left(), area.right());
        narrow(from.y(), step.y(), area.top(), area.bottom());
        if (enters <= leaves) {
            if (!joins) {
                pieces << QList{from + step * enters};
            }
            pieces.back() << from + step * leaves;
        }
        joins = enters <= leaves && leaves == 1;
    }
    return pieces;
}

} // namespace ks
