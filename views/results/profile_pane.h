#pragma once

#include "models/trials/profile.h"
#include "views/results/trial_pane.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QTextEdit>

namespace ks {

/// A launch's leading figures, its advice and its counters: alone, or against another launch.
class ProfilePane : public TrialPane {
    Q_OBJECT
public:
    ProfilePane(Selection& selection, LibrarySession& library);

    /// A profile, or a trial that launches are attached to.
    void present(const TrialPtr& trial);
    void release() override;
    /// It holds from the next present() on.
    void compareWith(TrialId profile) { against_ = profile; }

private:
    void listLaunches();
    void listProfiles();
    /// Takes the other profile's launch of the same kernel, until the user picks another.
    void pair();
    void fill();
    void fillCounters();
    void showFigures(const Launch& own, const std::optional<Launch>& other);
    void showAdvice(const TrialCase& launch);
    void attachOrDetach();
    std::optional<Launch> launch() const;
    std::optional<Launch> otherLaunch() const;

    TrialPtr trial_;
    std::optional<TrialId> against_;
    TrialPtr other_;
    std::vector<TrialId> profiles_; ///< As offered, after "alone".

    QComboBox* launch_;
    QComboBox* profile_;
    QComboBox* otherLaunch_;
    QPushButton* attach_;
    std::vector<std::pair<QLabel*, QLabel*>> figures_;
    QTextEdit* advice_;
    QLineEdit* search_;
};

} // namespace ks
