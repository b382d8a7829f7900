#pragma once

#include <QRectF>

#include <cstdint>
#include <vector>

namespace ks {

/// Numbered points by the square that they lie in, so that picking one reads only its neighbours.
class PointGrid {
public:
    PointGrid(const QRectF& area, double reach);

    /// It must lie within the area.
    void add(QPointF at, std::uint32_t number) { cells_[cellOf(at)].push_back(number); }
    /// All within reach of `at`, and some a little further, ascending.
    std::vector<std::uint32_t> around(QPointF at) const;

private:
    int columnOf(double x) const;
    int rowOf(double y) const;
    std::size_t cellOf(QPointF at) const { return cellAt(columnOf(at.x()), rowOf(at.y())); }
    std::size_t cellAt(int column, int row) const;

    QRectF area_;
    double reach_;
    int columns_;
    int rows_;
    std::vector<std::vector<std::uint32_t>> cells_;
};

} // namespace ks
