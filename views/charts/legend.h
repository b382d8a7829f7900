#pragma once

#include "views/charts/plot.h"

#include <QWidget>

namespace ks {

/// Names the series and lines in view. Qt's own legend would know only the lines.
class Legend : public QWidget {
public:
    struct Entry {
        QString name;
        std::optional<Marker> marker;
        std::optional<Stroke> stroke;

        friend bool operator==(const Entry&, const Entry&) = default;
    };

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
