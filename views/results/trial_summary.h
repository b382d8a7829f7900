#pragma once

#include "models/trials/assessment.h"
#include "views/common/widgets.h"

#include <QDoubleSpinBox>

namespace ks {

/// The answer, before the details: a trial's figures and its gap to #1, with the controls that they depend
/// on.
class TrialSummary : public QWidget {
    Q_OBJECT
public:
    TrialSummary();

    /// Beside the title.
    QHBoxLayout* buttons() const { return buttons_; }
    struct Manner {
        bool savingCalibration = false; ///< Meanwhile, the control keeps what the user has set.
        bool brief = false;             ///< Without the gaps to #1.
    };

    void present(const Assessment& assessment, Manner manner);

signals:
    void calibrated(double factor);
    void linkWanted();
    void factsWanted();
    void stackChosen(const QString& stack);

private:
    struct Figure {
        QLabel* value;
        QLabel* caption;

        void set(const std::string& text, const QString& what) const;
    };

    Figure addFigure(QHBoxLayout* row, const char* objectName);
    void showFigures(const Assessment& assessment);
    void showStacks(const Assessment& assessment);

    QHBoxLayout* buttons_;
    QLabel* title_;
    QLabel* subtitle_;
    QLabel* wouldBe_;
    QLabel* latencyGap_;
    QLabel* scoreGap_;
    Banner* notice_;
    QPushButton* chooseLink_;
    QPushButton* giveFacts_;
    QLabel* caveat_;
    QDoubleSpinBox* calibration_;
    QLabel* calibrationCaption_;
    QComboBox* stack_;
    Figure verdict_{};
    Figure geomean_{};
    Figure score_{};
    Figure faster_{};
    Figure rank_{};
    Figure scoreRank_{};
};

} // namespace ks
