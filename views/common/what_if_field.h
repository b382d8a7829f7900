#pragma once

#include "models/catalog/placing.h"

#include <QLabel>
#include <QLineEdit>

namespace ks {

/// Takes a latency or a score, and says where it would stand in a group.
class WhatIfField : public QWidget {
    Q_OBJECT
public:
    /// The answer's label is called the same, with "Answer".
    explicit WhatIfField(const char* objectName);

    /// It must be told before its group goes. Figures typed for another workload are cleared.
    void setGroup(const Group* group);
    const WhatIf& typed() const { return typed_; }

signals:
    void edited();

private:
    void answer();

    const Group* group_ = nullptr;
    Digest workload_;
    WhatIf typed_;
    QLineEdit* field_;
    QLabel* answer_;
};

} // namespace ks
