#pragma once

#include "models/serving/cohorts.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace ks {

class JsonViewer;
class ReportView;
class RunActions;

/// One serving run: its detail, its manifests with their digests, and its citation.
class ServingRunPane : public QWidget {
    Q_OBJECT

public:
    explicit ServingRunPane(RunActions& actions);

    void present(const ServingResults& results, const ServingRun& run);

private:
    void showManifest();

    QLabel* title_;
    QLabel* standing_;
    QLabel* digests_;
    ReportView* report_;
    QComboBox* subjects_;
    JsonViewer* viewer_;
    std::vector<DigestCheck> checks_;
    QString citation_;
    QString bibtex_;
};

} // namespace ks
