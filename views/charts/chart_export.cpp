#include "views/charts/chart_export.h"

#include "models/base/atomic_file.h"
#include "models/base/text.h"
#include "views/charts/plot_view.h"
#include "views/common/theme.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace ks {
namespace {

constexpr int margin = 16;

/// The parts of the picture, laid out once for whichever device paints them.
class Layout {
public:
    explicit Layout(const ChartPicture& picture)
        : size_(picture.size), title_(picture.plot.title),
          foot_((picture.plot.note + '\n' + picture.plot.credit).trimmed()) {
        view_.setAttribute(Qt::WA_DontShowOnScreen);
        view_.setPlot(picture.plot, PlotView::Zoom::Reset);
        if (picture.view) {
            view_.setView(*picture.view);
        }
        view_.setSelected(picture.selected);
        legend_.setEntries(view_.legendEntries());

        const int width = size_.width() - 2 * margin;
        const auto heightOf = [&](const QString& text, const QFont& font) {
            return QFontMetrics(font).boundingRect(0, 0, width, 0, Qt::TextWordWrap, text).height();
        };
        titleArea_ = {margin, margin, width, heightOf(title_, titleFont())};
        footArea_ = {margin, 0, width, heightOf(foot_, footFont())};
        footArea_.moveBottom(size_.height() - margin);
        legendTop_ = footArea_.top() - legend_.heightForWidth(width) - 2;
        view_.resize(size_.width() - margin, legendTop_ - titleArea_.bottom() - 8);
        view_.show();
        QCoreApplication::sendPostedEvents(); // Qt Charts lays its axes out through events.
    }

    int dotsPerInch() const { return view_.logicalDpiY(); }

    void paint(QPaintDevice& device) {
        QPainter painter(&device);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.fillRect(QRect(QPoint(), size_), Theme::colors().base);
        const QRectF scene = view_.sceneRect();
        view_.scene()->render(&painter, scene.translated(margin / 2.0, titleArea_.bottom() + 8), scene);
        painter.setFont(titleFont());
        painter.setPen(Theme::colors().text);
        painter.drawText(titleArea_, Qt::TextWordWrap | Qt::TextDontClip, title_);
        painter.setFont(footFont());
        painter.setPen(Theme::colors().muted);
        painter.drawText(footArea_, Qt::TextWordWrap | Qt::TextDontClip, foot_);
        painter.translate(margin, legendTop_);
        legend_.paintOn(painter, titleArea_.width());
    }

private:
    static QFont titleFont() { return Theme::font(1.2, QFont::Medium); }
    static QFont footFont() { return Theme::font(0.85); }

    QSize size_;
    QString title_;
    QString foot_;
    PlotView view_;
    Legend legend_;
    QRect titleArea_;
    QRect footArea_;
    int legendTop_ = 0;
};

} // namespace

Result<Done> exportChart(const ChartPicture& picture, const std::filesystem::path& path) {
    const auto extension = lowered(path.extension().string());
    if (extension != ".png" && extension != ".svg" && extension != ".pdf") {
        return Problem{.file = path.string(), .message = "end the name in .png, .svg or .pdf"};
    }
    if (picture.plot.points.empty()) {
        return Problem{.message = "there is nothing to chart. " + picture.plot.note.toStdString()};
    }
    Layout page(picture);
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    if (extension == ".png") {
        QImage image(picture.size * 2, QImage::Format_RGB32);
        image.setDevicePixelRatio(2);
        page.paint(image);
        image.save(&bytes, "PNG");
    } else if (extension == ".svg") {
        QSvgGenerator svg;
        svg.setOutputDevice(&bytes);
        svg.setResolution(page.dotsPerInch());
        svg.setSize(picture.size);
        svg.setViewBox(QRect(QPoint(), picture.size));
        // Qt 6.4 writes these two as they are.
        svg.setTitle(picture.plot.title.toHtmlEscaped());
        svg.setDescription(picture.plot.credit.toHtmlEscaped());
        page.paint(svg);
    } else {
        QPdfWriter pdf(&bytes);
        pdf.setResolution(page.dotsPerInch());
        pdf.setPageSize(
            QPageSize(QSizeF(picture.size) / page.dotsPerInch(), QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        pdf.setCreator("Kernelscope");
        page.paint(pdf);
    }
    if (bytes.size() == 0) {
        return Problem{.file = path.string(), .message = "the chart could not be drawn. Try a smaller size"};
    }
    return writeAtomically(path, {bytes.data().constData(), static_cast<std::size_t>(bytes.size())});
}

} // namespace ks
