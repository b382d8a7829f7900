#include "views/charts/chart_export.h"

#include "models/base/atomic_file.h"
#include "models/base/text.h"
#include "views/charts/plot_view.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace ks {
namespace {

/// The parts of the picture, laid out once for whichever device paints them. They are laid out with the
/// window's fonts, and scaled as a whole to the font size that is wanted.
class Layout {
public:
    explicit Layout(const ChartPicture& picture)
        : onPaper_(picture.onPaper),
          scale_(picture.fontPoints.value_or(usualFontPoints()) / usualFontPoints()),
          size_(picture.size / scale_) {
        const Plot plot = reworded(picture.plot, picture.wording);
        title_ = plot.title;
        foot_ = (plot.note + '\n' + plot.credit).trimmed();
        inColours([&] { arrange(plot, picture.view); });
        QCoreApplication::sendPostedEvents(); // Qt Charts lays its axes out through events.
    }

    /// Whether the words leave room for the chart.
    bool fits() const { return fits_; }
    int dotsPerInch() const { return view_->logicalDpiY(); }

    /// `units` are how many of the device's make one of the picture's.
    void paint(QPaintDevice& device, double units = 1) {
        inColours([&] {
            QPainter painter(&device);
            painter.setRenderHint(QPainter::Antialiasing);
            painter.scale(scale_ * units, scale_ * units);
            painter.fillRect(QRectF(QPointF(), size_ + QSizeF(1, 1)), Theme::colors().base);
            const QRectF scene = view_->sceneRect();
            view_->scene()->render(&painter, scene.translated(titleArea_.left() / 2.0, chartTop_), scene);

            painter.setFont(titleFont());
            painter.setPen(Theme::colors().text);
            painter.drawText(titleArea_, Qt::TextWordWrap | Qt::TextDontClip, title_);
            painter.setFont(footFont());
            painter.setPen(Theme::colors().muted);
            painter.drawText(footArea_, Qt::TextWordWrap | Qt::TextDontClip, foot_);
            painter.translate(titleArea_.left(), legendTop_);
            legend_.paintOn(painter, titleArea_.width());
        });
    }

private:
    static QFont titleFont() { return Theme::font(1.2, QFont::Medium); }
    static QFont footFont() { return Theme::font(0.85); }

    void inColours(const std::function<void()>& draw) const {
        std::optional<Theme::OnPaper> paper;
        if (onPaper_) {
            paper.emplace();
        }
        draw();
    }

    void arrange(const Plot& plot, const std::optional<QRectF>& zoomed) {
        view_ = std::make_unique<PlotView>();
        view_->setAttribute(Qt::WA_DontShowOnScreen);
        view_->setPlot(plot, PlotView::Zoom::Reset);
        if (zoomed) {
            view_->setView(*zoomed);
        }
        legend_.setEntries(view_->legendEntries());

        const QSize size = size_.toSize();
        const int margin = std::min(16, size.width() / 56);
        const int width = size.width() - 2 * margin;
        const auto heightOf = [&](const QString& text, const QFont& font) {
            return text.isEmpty()
                       ? 0
                       : QFontMetrics(font).boundingRect(0, 0, width, 0, Qt::TextWordWrap, text).height();
        };
        titleArea_ = {margin, margin, width, heightOf(title_, titleFont())};
        footArea_ = {margin, 0, width, heightOf(foot_, footFont())};
        footArea_.moveBottom(size.height() - margin);
        legendTop_ = footArea_.top() - legend_.heightForWidth(width) - 2;
        chartTop_ = title_.isEmpty() ? 0 : titleArea_.bottom() + 8;
        fits_ = legendTop_ - chartTop_ >= view_->minimumHeight() && width >= 160;
        view_->resize(size.width() - margin, legendTop_ - chartTop_);
        view_->show();
    }

    bool onPaper_;
    double scale_;
    QSizeF size_;
    QString title_;
    QString foot_;
    std::unique_ptr<PlotView> view_;
    Legend legend_;
    QRect titleArea_;
    QRect footArea_;
    int chartTop_ = 0;
    int legendTop_ = 0;
    bool fits_ = true;
};

std::optional<Problem> faultOf(const ChartPicture& picture, const Layout& layout) {
    if (picture.plot.points.empty()) {
        return Problem{.message = "there is nothing to chart. " + picture.plot.note.toStdString()};
    }
    if (picture.fontPoints && !layout.fits()) {
        return Problem{.message = "the words leave no room for the chart. Choose a larger size or a smaller "
                                  "font, or leave out the title or the note"};
    }
    return std::nullopt;
}

QImage imageOf(const ChartPicture& picture, Layout& layout) {
    QImage image((picture.size * picture.pngDensity).toSize(), QImage::Format_RGB32);
    image.setDevicePixelRatio(picture.pngDensity);
    layout.paint(image);
    const int perMetre = qRound(pixelsPerMillimetre * 1000 * picture.pngDensity);
    image.setDotsPerMeterX(perMetre);
    image.setDotsPerMeterY(perMetre);
    return image;
}

} // namespace

void ChartPicture::setMillimetres(QSizeF millimetres) {
    size = millimetres * pixelsPerMillimetre;
    pngDensity = 300.0 / 96;
}

double usualFontPoints() {
    // On a screen of another resolution, a point has more pixels than in the picture.
    return Theme::font(0.9).pointSizeF() * QImage(1, 1, QImage::Format_RGB32).logicalDpiY() / 96;
}

Result<QImage> chartImage(const ChartPicture& picture) {
    Layout layout(picture);
    const auto fault = faultOf(picture, layout);
    return fault ? Result<QImage>(*fault) : imageOf(picture, layout);
}

Result<Done> exportChart(const ChartPicture& picture, const std::filesystem::path& path) {
    const auto extension = lowered(path.extension().string());
    if (extension != ".png" && extension != ".svg" && extension != ".pdf") {
        return Problem{.file = path.string(), .message = "end the name in .png, .svg or .pdf"};
    }
    Layout page(picture);
    if (const auto fault = faultOf(picture, page)) {
        return *fault;
    }
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    if (extension == ".png") {
        imageOf(picture, page).save(&bytes, "PNG");
    } else if (extension == ".svg") {
        QSvgGenerator svg;
        svg.setOutputDevice(&bytes);
        svg.setResolution(page.dotsPerInch());
        svg.setSize((picture.size * page.dotsPerInch() / 96).toSize());
        svg.setViewBox(QRectF(QPointF(), picture.size));
        // Qt 6.4 writes these two as they are.
        svg.setTitle(picture.wording.title.value_or(picture.plot.title).toHtmlEscaped());
        svg.setDescription(picture.plot.credit.toHtmlEscaped());
        page.paint(svg);
    } else {
        QPdfWriter pdf(&bytes);
        pdf.setResolution(page.dotsPerInch());
        pdf.setPageSize(QPageSize(picture.size / 96, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        pdf.setCreator("Kernelscope");
        page.paint(pdf, page.dotsPerInch() / 96.0);
    }
    if (bytes.size() == 0) {
        return Problem{.file = path.string(), .message = "the chart could not be drawn. Try a smaller size"};
    }
    auto written = writeAtomically(path, {bytes.data().constData(), static_cast<std::size_t>(bytes.size())});
    if (!written || !picture.withData) {
        return written;
    }
    // The numbers keep their own names, whose units the figure's need not repeat, and their credit.
    const Wording series{.names = picture.wording.names, .impersonal = picture.wording.impersonal};
    return writeAtomically(std::filesystem::path(path).replace_extension(".csv"),
                           plotCsv(reworded(picture.plot, series)));
}

} // namespace ks
