#include "views/charts/figure_dialog.h"

#include "models/session/qt_text.h"
#include "views/common/prompts.h"
#include "views/common/widgets.h"

#include <QCheckBox>
#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPointer>
#include <QScrollArea>
#include <QSpinBox>
#include <QTimer>

namespace ks {
namespace {

constexpr QSize previewSize{720, 520};

/// A paper's figures are sized alike, so these last until the program ends.
struct Habits {
    QSize millimetres{238, 148};
    std::optional<int> fontPoints;
    bool impersonal = false;
    bool withNote = true;
    bool onPaper = true;
    bool withData = false;
};

Habits& habits() {
    static Habits kept;
    return kept;
}

class FigureDialog : public QDialog {
public:
    FigureDialog(QWidget* parent, ChartPicture picture)
        : QDialog(parent), picture_(std::move(picture)), form_(new QFormLayout),
          preview_(makeLabel("figurePreview")), save_(makeButton("saveFigure", tr("Save as…"))) {
        named(this, "figureDialog", tr("Export the chart"));
        setWindowTitle(accessibleName());
        setAttribute(Qt::WA_DeleteOnClose);
        addWords();
        addLooks();
        arrange();
        redrawing_.setSingleShot(true);
        connect(&redrawing_, &QTimer::timeout, this, &FigureDialog::showPreview);
        connect(save_, &QPushButton::clicked, this, &FigureDialog::save);
        redrawing_.start(0);
    }

private:
    void addText(const char* name, const QString& label, const QString& text,
                 const std::function<void(const QString&)>& take) {
        auto* field = named(new QLineEdit(text), name, label);
        field->setCursorPosition(0);
        form_->addRow(label, field);
        connect(field, &QLineEdit::textChanged, this, [this, take](const QString& typed) {
            take(typed);
            redrawing_.start(200);
        });
    }

    void addNumber(const char* name, const QString& label, const QString& unit, std::pair<int, int> range,
                   int& value) {
        auto* field = named(new QSpinBox, name, label);
        field->setRange(range.first, range.second);
        field->setSuffix(' ' + unit);
        field->setValue(value);
        form_->addRow(label, field);
        connect(field, &QSpinBox::valueChanged, this, [this, &value](int typed) {
            value = typed;
            redrawing_.start(200);
        });
    }

    void addFlag(const char* name, const QString& text, bool& value) {
        auto* box = named(new QCheckBox(text), name, text);
        box->setChecked(value);
        form_->addRow(box);
        connect(box, &QCheckBox::toggled, this, [this, &value](bool on) {
            value = on;
            redrawing_.start(0);
        });
    }

    void addWords() {
        const Plot& plot = picture_.plot;
        Wording& wording = picture_.wording;
        addText("figureTitle", tr("Title"), plot.title,
                [&wording](const QString& text) { wording.title = text; });
        addText("figureX", tr("Bottom axis"), plot.x.title,
                [&wording](const QString& text) { wording.xTitle = text; });
        addText("figureY", tr("Left axis"), plot.y.title,
                [&wording](const QString& text) { wording.yTitle = text; });
        for (int number = 0; const auto& name : seriesNames(plot)) {
            ++number;
            addText(qPrintable(QString("figureSeries%1").arg(number)), tr("Series %1").arg(number), name,
                    [&wording, name](const QString& text) { wording.names[name] = text; });
        }
    }

    void addLooks() {
        Habits& kept = habits();
        addNumber("figureWidth", tr("Width"), tr("mm"), {40, 500}, kept.millimetres.rwidth());
        addNumber("figureHeight", tr("Height"), tr("mm"), {30, 500}, kept.millimetres.rheight());
        addNumber("figureFont", tr("Font size"), tr("pt"), {leastFontPoints, mostFontPoints},
                  kept.fontPoints.emplace(kept.fontPoints.value_or(qRound(usualFontPoints()))));
        addFlag("figureImpersonal", tr("Leave out “You” and “your trial”"), kept.impersonal);
        addFlag("figureNote", tr("With the note and the credit"), kept.withNote);
        addFlag("figureOnPaper", tr("On white, whatever the theme"), kept.onPaper);
        addFlag("figureData", tr("Save its data beside it, as CSV"), kept.withData);
        addFlag("figureGrey", tr("Preview in grey"), grey_);
    }

    void arrange() {
        auto* fields = new QWidget;
        fields->setLayout(form_);
        auto* scrolling = new QScrollArea;
        scrolling->setWidget(fields);
        scrolling->setWidgetResizable(true);
        scrolling->setFrameShape(QFrame::NoFrame);
        scrolling->setMinimumWidth(fontMetrics().averageCharWidth() * 52);
        preview_->setAlignment(Qt::AlignCenter);
        preview_->setFixedSize(previewSize);
        preview_->setAccessibleName(tr("Preview"));
        auto* cancel = makeButton("cancelFigure", tr("Cancel"));
        connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
        save_->setDefault(true);
        auto* grid = new QGridLayout(this);
        grid->addWidget(scrolling, 0, 0);
        grid->addWidget(preview_, 0, 1, 1, 3);
        grid->setColumnStretch(1, 1);
        grid->addWidget(cancel, 1, 2);
        grid->addWidget(save_, 1, 3);
    }

    const ChartPicture& picture() {
        const Habits& kept = habits();
        picture_.setMillimetres(kept.millimetres);
        picture_.fontPoints = kept.fontPoints;
        picture_.wording.impersonal = kept.impersonal;
        picture_.wording.withoutNote = !kept.withNote;
        picture_.onPaper = kept.onPaper;
        picture_.withData = kept.withData;
        return picture_;
    }

    void showPreview() {
        ChartPicture small = picture();
        const QSizeF pixels = small.size.scaled(previewSize, Qt::KeepAspectRatio) * devicePixelRatioF();
        small.pngDensity = std::max(1.0, 2 * pixels.width() / small.size.width());
        const QPointer stillOpen(this); // Drawing handles posted events.
        auto image = chartImage(small);
        if (!stillOpen) {
            return;
        }
        save_->setEnabled(static_cast<bool>(image));
        if (!image) {
            preview_->setText(sentenceOf(image.error().message));
            return;
        }
        *image = image->scaled(pixels.toSize(), Qt::KeepAspectRatio, Qt::SmoothTransformation);
        image->setDevicePixelRatio(devicePixelRatioF());
        preview_->setPixmap(
            QPixmap::fromImage(grey_ ? image->convertToFormat(QImage::Format_Grayscale8) : *image));
    }

    void save() {
        redrawing_.stop();
        QWidget* owner = parentWidget();
        const ChartPicture chosen = picture();
        accept();
        askWhereToSave(owner,
                       {tr("Export the chart"),
                        chosen.wording.title.value_or(chosen.plot.title).toStdString(),
                        {{"PNG", "png"}, {"SVG", "svg"}, {"PDF", "pdf"}}},
                       [owner, chosen](const std::filesystem::path& path) { write(owner, chosen, path); });
    }

    static void write(QWidget* owner, const ChartPicture& chosen, const std::filesystem::path& path) {
        const auto proceed = [=] { reportSaving(owner, path, exportChart(chosen, path)); };
        const auto data = std::filesystem::path(path).replace_extension(".csv");
        if (std::error_code unknown; chosen.withData && std::filesystem::exists(data, unknown)) {
            confirm(owner, tr("Replace %1?").arg(shown(data.filename().string())),
                    tr("The chart's data goes into that file."), tr("Replace"), proceed);
        } else {
            proceed();
        }
    }

    ChartPicture picture_;
    bool grey_ = false;
    QFormLayout* form_;
    QLabel* preview_;
    QPushButton* save_;
    QTimer redrawing_;
};

} // namespace

void askForFigure(QWidget* parent, ChartPicture picture) {
    (new FigureDialog(parent, std::move(picture)))->open();
}

} // namespace ks
