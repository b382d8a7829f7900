#include "views/groups/group_delegate.h"

#include "views/common/list_row.h"

#include <QRegularExpression>

namespace ks {
namespace {

/// Cases differ by their values, so the names give way: `num_pages=9`, then `np=9`, then `9`.
QStringList shorterAxes(const QString& label) {
    static const QRegularExpression wordTails(R"((?<=[a-z])[a-z]*_(?=\w+=)|(?<=[a-z])[a-z]+(?==))");
    static const QRegularExpression names(R"(\w+=)");
    return {label, QString(label).remove(wordTails), QString(label).remove(names)};
}

} // namespace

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
    row.writeFirstFitting(isCase || titleIsName ? shorterAxes(text(GroupModel::Workload))
                                                : QStringList{text(GroupModel::Operation)},
                          small, colors.muted);
    row.nextLine();
    if (const auto score = text(GroupModel::Score); !score.isEmpty()) {
        row.write("SOL " + score, Qt::AlignRight, small, colors.muted);
    }
    // The setup tells a group from its twins, so the count gives way.
    const auto setup = text(GroupModel::Setup);
    row.writeFirstFitting({setup + " · " + text(GroupModel::Runs), setup}, small, colors.muted);
}

QSize GroupDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const {
    return ListRow::sizeOf(option, 3);
}

} // namespace ks
