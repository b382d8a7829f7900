#pragma once

#include "models/hardware/distance.h"
#include "views/charts/plot.h"

namespace ks {

/// Gathers timed work, and lays it under one GPU's roofs. Without FLOPs there is no intensity, so it then
/// draws bandwidth against bytes.
class Roofline {
public:
    /// Work without a time is left out. `point` gives its key, its caption and the first line of its tip.
    void add(const Series& look, const Distance& distance, PlotPoint point);
    void addArrow(const Distance& from, const Distance& to);
    bool empty() const { return marks_.empty(); }
    /// With the roofs, axes and a note on how to read them.
    Plot done() const;

private:
    struct Mark {
        Series look;
        Distance distance;
        PlotPoint point;
    };

    std::vector<Mark> marks_;
    std::vector<std::pair<Distance, Distance>> arrows_;
};

} // namespace ks
