#pragma once

#include "runner/queue/surveyor.h"

#include <QSettings>

class QComboBox;
class QLabel;
class QLineEdit;

namespace ks::runner {

class FormRows;

/// The rows of a form that say where a job runs, and on which GPU.
class TargetForm : public QObject {
    Q_OBJECT
public:
    TargetForm(FormRows* form, Surveyor& surveyor, QSettings& settings);

    Target target() const;
    std::int64_t device() const;
    /// Empty until the target has been asked.
    std::optional<DeviceList> gpus() const;
    /// What is still to be given.
    std::optional<std::string> fault() const;
    void setHarness(HarnessKind harness);
    /// Call it once the form is in its window: showing a row before that would make it a window of its own.
    void load();
    void save() const;

signals:
    void changed();

private:
    enum Place { Here, Ssh, Slurm, SlurmBehindSsh };

    QLineEdit* addField(const char* name, const QString& label, const QString& placeholder);
    QString keyOf(const QLineEdit* field) const;

    void refresh();

    FormRows* form_;
    Surveyor& surveyor_;
    QSettings& settings_;
    HarnessKind harness_ = HarnessKind::Native;
    int loadedPlace_ = Here; ///< Whose values the fields hold.
    QComboBox* place_;
    QList<QLineEdit*> fields_;
    QLineEdit* host_ = nullptr;
    QLineEdit* slurmOptions_ = nullptr;
    QLineEdit* setup_ = nullptr;
    QLineEdit* container_ = nullptr;
    QLineEdit* harnessPath_ = nullptr;
    QLineEdit* solPath_ = nullptr;
    QComboBox* device_;
    QLabel* found_;
};

} // namespace ks::runner
