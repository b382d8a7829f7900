#pragma once

#include "views/common/what_if_field.h"
#include "views/results/trial_pane.h"

#include <QPlainTextEdit>

namespace ks {

struct Assessment;

/// One trial by itself: its cases beside #1 or beside their bounds, or its details.
class CasesPane : public TrialPane {
    Q_OBJECT
public:
    enum class View { Standing, Cases, Facts };

    CasesPane(Selection& selection, LibrarySession& library);

    void present(std::shared_ptr<const Assessment> assessment, View view);
    void release() override;

private:
    void fillChart(PlotView::Zoom zoom);
    void showCase(std::optional<std::size_t> item);

    std::shared_ptr<const Assessment> assessment_;
    View view_ = View::Standing;
    QPlainTextEdit* log_;
    WhatIfField* whatIf_;
};

} // namespace ks
