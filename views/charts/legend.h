#pragma once

#include "views/charts/plot.h"

#include <QWidget>

#include <variant>

namespace ks {

/// Names the markers and guides in view. Qt's own legend knows only series, and points are not one.
class Legend : public QWidget {
public:
    using Entry = std::variant<Marker, Guide>;

    Legend();
    void setEntries(std::vector<Entry> entries);

    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<QRect> places(int width) const;

    std::vector<Entry> entries_;
};

} // namespace ks
