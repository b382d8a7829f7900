#pragma once

#include "views/pages/sheet_page.h"

class QCheckBox;
class QStringListModel;

namespace ks {

/// The fastest known kernel for an operation, a GPU, a dtype and a shape.
class ShapePage : public SheetPage {
    Q_OBJECT
public:
    explicit ShapePage(const Workspace& workspace);

private:
    bool concerns(Selection::Change change) const override { return change.notebook; }
    void fill() override;
    /// All but the shape.
    std::string filter() const;

    QLineEdit* operation_;
    QLineEdit* gpu_;
    QLineEdit* dtype_;
    QLineEdit* axes_;
    QCheckBox* usable_;
    QStringListModel* operations_;
    SheetPanel* panel_;
    QPushButton* code_;
};

} // namespace ks
