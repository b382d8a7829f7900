#include "views/plots/trial_plot_parts.h"

#include "models/reports/sheets/sheet_text.h"
#include "models/session/qt_text.h"
#include "views/plots/looks.h"

namespace ks {

Series ownSeries(bool stressed) {
    return stressed ? Series{QObject::tr("your trial"),
                             {shapes::triangle, 6, looks::own, Marker::Solid, 1.3},
                             Emphasis::Strong}
                    : Series{QObject::tr("your other trials"),
                             {shapes::triangle, 5, looks::own, Marker::Hollow, 1.3}};
}

QString creditOf(const std::set<const Source*>& sources) {
    std::vector<const Source*> known;
    std::ranges::copy_if(sources, std::back_inserter(known),
                         [](const Source* source) { return source != nullptr; });
    return (QObject::tr("Own measurements, not official results.") + ' ' + shown(creditLine(known)))
        .trimmed();
}

double addRow(Plot& plot, const Parameters& parameters) {
    QStringList names;
    QStringList values;
    for (const auto& parameter : parameters) {
        names << shown(parameter.name);
        values << shown(parameter.valueText());
    }
    if (plot.y.title.isEmpty() && names.join(", ").size() < 50) {
        plot.y.title = names.join(", ");
    }
    return plot.y.addRow({}, values.join(", "));
}

void markCalibration(PlotAxis& axis, const std::set<double>& factors) {
    if (factors.size() > 1) {
        axis.title += " · " + QObject::tr("own times calibrated");
    } else if (!factors.empty() && *factors.begin() != 1) {
        axis.title += " · " + QObject::tr("own times calibrated ×%1").arg(*factors.begin());
    }
}

QString leftOutNote(std::size_t cases, const Plot& plot) {
    const auto count = static_cast<std::int64_t>(cases) - plot.y.rowNames.size();
    return count > 0 ? ' ' + QObject::tr("Not charted: %1 without a time.").arg(toQt(counted(count, "case")))
                     : QString();
}

} // namespace ks
