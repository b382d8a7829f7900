#include "views/panes/group_delegate.h"

#include "views/common/cell_delegate.h"
#include "views/common/theme.h"

#include <QPainter>

namespace ks {

void GroupDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const {
    const Colors& colors = Theme::colors();
    const Group& group = model_.groupAt(index.row());
    const auto text = [&](GroupModel::Column column) { return model_.cell(index.row(), column).text; };
    painter->save();
    paintRowGround(painter, option, option.state.testFlag(QStyle::State_HasFocus));
    painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), colors.hover);

    QRect line(option.rect.left() + 12, option.rect.top() + 6, option.rect.width() - 20,
               option.fontMetrics.height() + 1);
    QRect rest = line;
    const auto write = [&](const QString& words, Qt::Alignment side, const QFont& font, const QColor& color) {
        painter->setFont(font);
        painter->setPen(color);
        const auto fitted = painter->fontMetrics().elidedText(words, Qt::ElideRight, rest.width());
        painter->drawText(rest, static_cast<int>((side | Qt::AlignVCenter).toInt()), fitted);
        rest.setWidth(rest.width() -
                      (fitted.isEmpty() ? 0 : painter->fontMetrics().horizontalAdvance(fitted) + 8));
    };
    const auto nextLine = [&] { rest = line = line.translated(0, line.height()); };
    const QFont small = Theme::font(0.9);

    write(text(GroupModel::Title), Qt::AlignLeft, Theme::font(1, QFont::Medium), colors.text);
    nextLine();
    // Titles collide where only a problem's number differs, and cases differ by their axes.
    const bool isCase = group.workload != nullptr && !group.workload->isSuite;
    const bool titleIsName = group.operation.value_or(group.title) == group.title;
    write(text(GroupModel::Best), Qt::AlignRight, Theme::font(),
          group.leader != nullptr ? colors.text : colors.muted);
    write(text(isCase || titleIsName ? GroupModel::Workload : GroupModel::Operation), Qt::AlignLeft, small,
          colors.muted);
    nextLine();
    if (const auto score = text(GroupModel::Score); !score.isEmpty()) {
        write("SOL " + score, Qt::AlignRight, small, colors.muted);
    }
    if (group.scoreLeader == nullptr) {
        write(text(GroupModel::Runs), Qt::AlignRight, small, colors.muted);
        write(text(GroupModel::Setup), Qt::AlignLeft, small, colors.muted);
    } else {
        write(text(GroupModel::Setup) + " · " + text(GroupModel::Runs), Qt::AlignLeft, small, colors.muted);
    }
    painter->restore();
}

QSize GroupDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const {
    return {120, 3 * (option.fontMetrics.height() + 1) + 12};
}

} // namespace ks
