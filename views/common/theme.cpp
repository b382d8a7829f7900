#include "views/common/theme.h"

#include "views/common/style.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace ks {
namespace {

QByteArray resource(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QPixmap drawnIcon(const QString& name, const QColor& color, int size) {
    const auto key = QString("%1 %2 %3").arg(name, color.name()).arg(size);
    QPixmap pixmap;
    if (!QPixmapCache::find(key, &pixmap)) {
        pixmap = QPixmap(size, size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        QSvgRenderer(resource(":/icons/" + name + ".svg").replace("currentColor", color.name().toLatin1()))
            .render(&painter);
        painter.end();
        QPixmapCache::insert(key, pixmap);
    }
    return pixmap;
}

QPalette paletteOf(const Colors& colors) {
    QPalette palette(colors.window, colors.window);
    palette.setColor(QPalette::Base, colors.base);
    palette.setColor(QPalette::AlternateBase, colors.window);
    palette.setColor(QPalette::Highlight, colors.selection);
    palette.setColor(QPalette::PlaceholderText, colors.muted);
    palette.setColor(QPalette::Link, colors.accent);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, colors.faint);
    }
    return palette;
}

QString styleSheetOf(const Colors& colors) {
    auto sheet = QString::fromUtf8(resource(":/style.qss"));
    const std::initializer_list<std::pair<const char*, QColor>> names{
        {"<window>", colors.window},   {"<base>", colors.base},
        {"<hover>", colors.hover},     {"<border>", colors.border},
        {"<control>", colors.control}, {"<text>", colors.text},
        {"<muted>", colors.muted},     {"<faint>", colors.faint},
        {"<accent>", colors.accent},   {"<selection>", colors.selection},
        {"<marked>", colors.marked},   {"<good>", colors.good},
        {"<bad>", colors.bad}};
    for (const auto& [name, color] : names) {
        sheet.replace(name, color.name());
    }
    return sheet;
}

} // namespace

QColor Colors::of(Tone tone) const {
    return tone == Tone::Muted ? muted : tone == Tone::Good ? good : tone == Tone::Bad ? bad : text;
}

Theme& Theme::instance() {
    static Theme theme;
    return theme;
}

Theme::Theme()
    : systemIsDark_(QApplication::palette().color(QPalette::Window).lightness() < 128), colors_(light()) {
    QApplication::setStyle(new Style);
    // A desktop's own font is kept. The bare fallback is too wide for dense tables.
    if (QFontInfo(QApplication::font()).family().startsWith("DejaVu") && QFontDatabase::hasFamily("Roboto")) {
        QFont font("Roboto", 10);
        font.setHintingPreference(QFont::PreferVerticalHinting);
        font.setStyleStrategy(QFont::NoSubpixelAntialias);
        QApplication::setFont(font);
    }
}

void Theme::setMode(Mode mode) {
    mode_ = mode;
    colors_ = mode == Mode::Dark || (mode == Mode::System && systemIsDark_) ? dark() : light();
    QApplication::setPalette(paletteOf(colors_));
    qApp->setStyleSheet(styleSheetOf(colors_));
    emit changed();
}

Colors Theme::light() {
    return {.window = 0xF4F5F7,
            .base = 0xFFFFFF,
            .hover = 0xEBEDF1,
            .border = 0xDFE2E7,
            .control = 0xC1C7D0,
            .text = 0x1B2028,
            .muted = 0x5B6472,
            .faint = 0x98A0AC,
            .accent = 0x1B64CE,
            .selection = 0xDEEAFC,
            .marked = 0xFDF3D8,
            .good = 0x147A4B,
            .bad = 0xBF2F2A,
            .gold = 0xC98500};
}

Colors Theme::dark() {
    return {.window = 0x21252C,
            .base = 0x181B20,
            .hover = 0x2B3039,
            .border = 0x30353E,
            .control = 0x4A515D,
            .text = 0xE3E7ED,
            .muted = 0x9EA7B4,
            .faint = 0x6A7380,
            .accent = 0x6CAEFF,
            .selection = 0x213A5C,
            .marked = 0x3A321C,
            .good = 0x55C892,
            .bad = 0xFF8078,
            .gold = 0xF2B73D};
}

QIcon Theme::icon(const QString& name) {
    QIcon icon;
    for (const auto mode : {QIcon::Normal, QIcon::Disabled}) {
        const QColor color = mode == QIcon::Normal ? colors().muted : colors().control;
        for (const int size : {16, 32, 64}) {
            icon.addPixmap(drawnIcon(name, color, size), mode);
        }
    }
    return icon;
}

QFont Theme::font(double scale, QFont::Weight weight) {
    QFont font = QApplication::font();
    font.setPointSizeF(QFontInfo(font).pointSizeF() * scale);
    font.setWeight(weight);
    return font;
}

QFont Theme::monospaceFont() {
    QFont result = font(0.9);
    result.setFamilies({"monospace"});
    result.setStyleHint(QFont::Monospace, result.styleStrategy());
    return result;
}

} // namespace ks
