#pragma once

class QWidget;

namespace ks {

class TableModel;

/// Asks for a file, and writes the model's rows to it as they are then. The model must outlive `parent`'s
/// dialogs.
void exportTable(QWidget* parent, const TableModel& model);

} // namespace ks
