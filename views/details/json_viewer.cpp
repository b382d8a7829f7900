#include "views/details/json_viewer.h"

#include "models/base/canonical_json.h"
#include "models/base/json_parser.h"
#include "models/session/qt_text.h"
#include "views/common/json_highlighter.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>

namespace ks {

JsonViewer::JsonViewer()
    : find_(named(new QLineEdit, "manifestFind", tr("Find in the manifest"))),
      note_(makeLabel("manifestNote", Tone::Muted)), pages_(new QStackedWidget),
      model_(new JsonTreeModel(this)), tree_(named(new QTreeView, "manifestTree", tr("Manifest as a tree"))),
      text_(named(new QPlainTextEdit, "manifestText", tr("Manifest as text"))) {
    find_->setPlaceholderText(tr("Find"));
    find_->setToolTip(tr("Enter finds the next, and Shift+Enter the previous"));
    find_->setMinimumWidth(60);
    tree_->setModel(model_);
    tree_->setUniformRowHeights(true);
    tree_->setIndentation(14);
    tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    tree_->header()->resizeSection(JsonTreeModel::Key, fontMetrics().averageCharWidth() * 30);
    tree_->installEventFilter(this);
    text_->setReadOnly(true);
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    text_->setFont(Theme::monospaceFont());
    text_->setWordWrapMode(QTextOption::WrapAnywhere);
    text_->document()->setDocumentMargin(10);
    new JsonHighlighter(text_->document());
    pages_->addWidget(tree_);
    pages_->addWidget(text_);

    auto* layout = pageLayout(this);
    auto* heading = addPadded(layout);
    heading->setContentsMargins(8, 8, 8, 4);
    auto* bar = new QHBoxLayout;
    bar->setSpacing(2);
    forms_ = addChoices(
        bar, this, {{"showTree", tr("Tree")}, {"showText", tr("Text")}, {"showBytes", tr("Hashed bytes")}});
    bar->addSpacing(4);
    bar->addWidget(find_, 1);
    auto* copy = makeToolButton("copyManifest", tr("Copy"));
    bar->addWidget(copy);
    heading->addLayout(bar);
    heading->addWidget(note_);
    layout->addWidget(pages_, 1);

    connect(forms_, &QButtonGroup::idClicked, this, &JsonViewer::showForm);
    connect(find_, &QLineEdit::textChanged, this, [this] { find(Search::FromStart); });
    connect(find_, &QLineEdit::returnPressed, this, [this] {
        find(QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) ? Search::Previous
                                                                              : Search::Next);
    });
    connect(copy, &QToolButton::clicked, this, [this] {
        if (!indented_.isEmpty()) {
            emit copyWanted(forms_->checkedId() == Bytes ? hashedBytes_ : indented_);
        }
    });
}

void JsonViewer::setDocument(const std::string& json, const std::string& hashedBytes,
                             const QString& absence) {
    JsonParser parser;
    const auto root = parser.parse(json);
    model_->setDocument(root ? *root : nullptr);
    tree_->expandToDepth(2);
    indented_ = toQt(root ? indentedJson(**root) : json);
    hashedBytes_ = toQt(hashedBytes);
    absence_ = absence;
    showForm();
}

void JsonViewer::showForm() {
    const int form = forms_->checkedId();
    pages_->setCurrentWidget(form == Tree ? static_cast<QWidget*>(tree_) : text_);
    text_->setPlainText(form == Bytes ? hashedBytes_ : form == Text ? indented_ : QString());
    setOptionalText(note_, indented_.isEmpty() ? absence_
                           : form == Bytes ? tr("The digest is the SHA-256 of these %1 (RFC 8785). Metadata, "
                                                "such as titles, is not covered.")
                                                 .arg(toQt(counted(hashedBytes_.toUtf8().size(), "byte")))
                                           : QString());
    find(Search::FromStart);
}

void JsonViewer::find(Search search) {
    const bool found =
        find_->text().isEmpty() || (forms_->checkedId() == Tree ? findInTree(search) : findInText(search));
    setTone(find_, found ? Tone::Normal : Tone::Bad);
    if (!indented_.isEmpty() && forms_->checkedId() != Bytes) {
        setOptionalText(note_, found ? QString() : tr("Not found in this manifest."));
    }
}

bool JsonViewer::findInTree(Search search) {
    const auto found =
        model_->find(find_->text(), search == Search::FromStart ? QModelIndex() : tree_->currentIndex(),
                     search == Search::Previous);
    tree_->selectionModel()->setCurrentIndex(found,
                                             QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    tree_->scrollTo(found);
    return found.isValid();
}

bool JsonViewer::findInText(Search search) {
    const auto flags = search == Search::Previous ? QTextDocument::FindBackward : QTextDocument::FindFlags();
    if (search != Search::FromStart && text_->find(find_->text(), flags)) {
        return true;
    }
    text_->moveCursor(search == Search::Previous ? QTextCursor::End : QTextCursor::Start);
    return text_->find(find_->text(), flags);
}

bool JsonViewer::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy)) {
        emit copyWanted(model_->copyText(tree_->selectionModel()->selectedRows()));
        return true;
    }
    return QWidget::eventFilter(watched, event);
}

} // namespace ks
