#pragma once

#include "views/charts/plot.h"

#include <QWidget>

#include <variant>

namespace ks {

/// Names the markers and guides in view. Qt's own legend knows only series, and points are not one.
class Legend : public QWidget {
public:
    struct Line {
        int series = 0;
        QString name;

        friend bool operator==(const Line&, const Line&) = default;
    };
    using Entry = std::variant<Marker, Guide, Line>;

    Legend();
    void setEntries(std::vector<Entry> entries);
    void paintOn(QPainter& painter, int width) const;

    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<QRect> places(int width) const;

    std::vector<Entry> entries_;
};

} // namespace ks
