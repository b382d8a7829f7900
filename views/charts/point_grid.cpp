#include "views/charts/point_grid.h"

#include <algorithm>

namespace ks {

PointGrid::PointGrid(const QRectF& area, double reach)
    : area_(area), reach_(reach), columns_(static_cast<int>(area.width() / reach) + 1),
      rows_(static_cast<int>(area.height() / reach) + 1), cells_(cellAt(0, rows_)) {}

int PointGrid::columnOf(double x) const {
    return static_cast<int>(std::clamp((x - area_.left()) / reach_, 0.0, columns_ - 1.0));
}

int PointGrid::rowOf(double y) const {
    return static_cast<int>(std::clamp((y - area_.top()) / reach_, 0.0, rows_ - 1.0));
}

std::size_t PointGrid::cellAt(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns_) +
           static_cast<std::size_t>(column);
}

std::vector<std::uint32_t> PointGrid::around(QPointF at) const {
    std::vector<std::uint32_t> numbers;
    for (int row = rowOf(at.y() - reach_); row <= rowOf(at.y() + reach_); ++row) {
        for (int column = columnOf(at.x() - reach_); column <= columnOf(at.x() + reach_); ++column) {
            const auto& cell = cells_[cellAt(column, row)];
            numbers.insert(numbers.end(), cell.begin(), cell.end());
        }
    }
    std::ranges::sort(numbers);
    return numbers;
}

} // namespace ks
