#include "views/panes/group_delegate.h"

#include "views/common/list_row.h"

namespace ks {

void GroupDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const {
    const Colors& colors = Theme::colors();
    const Group& group = model_.groupAt(index.row());
    const auto text = [&](GroupModel::Column column) { return model_.cell(index.row(), column).text; };
    ListRow row(*painter, option);
    const QFont small = Theme::font(0.9);

    row.write(text(GroupModel::Title), Qt::AlignLeft, Theme::font(1, QFont::Medium), colors.text);
    row.nextLine();
    // Titles collide where only a problem's number differs, and cases differ by their axes.
    const bool isCase = group.workload != nullptr && !group.workload->isSuite;
    const bool titleIsName = group.operation.value_or(group.title) == group.title;
    row.write(text(GroupModel::Best), Qt::AlignRight, Theme::font(),
              group.leader != nullptr ? colors.text : colors.muted);
    row.write(text(isCase || titleIsName ? GroupModel::Workload : GroupModel::Operation), Qt::AlignLeft,
              small, colors.muted);
    row.nextLine();
    if (const auto score = text(GroupModel::Score); !score.isEmpty()) {
        row.write("SOL " + score, Qt::AlignRight, small, colors.muted);
    }
    if (group.scoreLeader == nullptr) {
        row.write(text(GroupModel::Runs), Qt::AlignRight, small, colors.muted);
        row.write(text(GroupModel::Setup), Qt::AlignLeft, small, colors.muted);
    } else {
        row.write(text(GroupModel::Setup) + " · " + text(GroupModel::Runs), Qt::AlignLeft, small,
                  colors.muted);
    }
}

QSize GroupDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const {
    return ListRow::sizeOf(option, 3);
}

} // namespace ks
