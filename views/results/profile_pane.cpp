#include "views/results/profile_pane.h"

#include "models/library/trial_store.h"
#include "models/reports/profile_text.h"
#include "models/reports/sheets/profile_sheets.h"
#include "models/session/qt_text.h"
#include "models/trials/assessment.h"
#include "models/trials/assessor.h"
#include "models/trials/trial_change.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/dialogs/tool_dialogs.h"

#include <QSplitter>

#include <ranges>

namespace ks {
namespace {

constexpr std::size_t maxProfilesOffered = 100;
constexpr std::size_t maxFigures = 6;

QStringList labelsOf(const TrialPtr& profile) {
    QStringList labels;
    for (std::size_t number = 0; profile && number < profile->cases.size(); ++number) {
        labels << shown(launchLabel({profile, number}));
    }
    return labels;
}

} // namespace

ProfilePane::ProfilePane(Selection& selection, LibrarySession& library)
    : TrialPane(selection, library), launch_(makeComboBox("profileLaunch", tr("The launch"), 20)),
      profile_(makeComboBox("otherProfile", tr("The profile to compare with"), 18)),
      otherLaunch_(makeComboBox("otherLaunch", tr("Its launch"), 16)),
      attach_(makeButton("attachLaunch", tr("Attach…"))),
      advice_(named(new QTextEdit, "profileAdvice", tr("The profiler's advice"))),
      search_(named(new QLineEdit, "counterSearch", tr("Search the counters"))) {
    headline_->hide();
    chart_->hide();
    top_->addWidget(launch_, 3);
    top_->addWidget(profile_, 1);
    top_->addWidget(otherLaunch_, 2);
    top_->addWidget(attach_);
    auto* figures = new QGridLayout;
    figures->setContentsMargins(12, 2, 8, 6);
    figures->setHorizontalSpacing(24);
    figures->setVerticalSpacing(0);
    for (int column = 0; column < static_cast<int>(maxFigures); ++column) {
        const auto& [value, caption] =
            figures_.emplace_back(makeLabel("profileFigure"), makeLabel("profileCaption", Tone::Muted));
        value->setFont(Theme::font(1.15, QFont::Medium));
        caption->setFont(Theme::font(0.9));
        for (int row = 0; QLabel * label : {value, caption}) {
            label->setWordWrap(false);
            figures->addWidget(label, row++, column);
        }
    }
    figures->setColumnStretch(maxFigures, 1);
    qobject_cast<QBoxLayout*>(layout())->insertLayout(1, figures);
    advice_->setReadOnly(true);
    advice_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    advice_->setPlaceholderText(tr(
        "This file has no advice. A .ncu-rep has the profiler's, and so has the details layout of its CSV."));
    setRole(advice_, "field");
    right_->addWidget(advice_, 1);
    right_->setContentsMargins(12, 0, 4, 4);
    search_->setPlaceholderText(tr("Search the counters, such as: dram bytes"));
    search_->setClearButtonEnabled(true);
    left_->insertWidget(0, search_);
    left_->setContentsMargins(4, 0, 8, 4);
    halves_->insertWidget(0, chartSide_);
    halves_->setSizes({3500, 6500});

    connect(launch_, &QComboBox::activated, this, &ProfilePane::pair);
    connect(profile_, &QComboBox::activated, this, [this](int index) {
        against_ =
            index > 0 ? std::optional(profiles_.at(static_cast<std::size_t>(index - 1))) : std::nullopt;
        listProfiles();
        pair();
    });
    connect(otherLaunch_, &QComboBox::activated, this, &ProfilePane::fill);
    connect(search_, &QLineEdit::textChanged, this, &ProfilePane::fillCounters);
    connect(attach_, &QPushButton::clicked, this, &ProfilePane::attachOrDetach);
}

void ProfilePane::present(const TrialPtr& trial) {
    const bool same = trial_ && trial_->id == trial->id && trial_->launches == trial->launches;
    const auto earlier = std::pair(other_ ? other_->id : 0, otherLaunch_->currentIndex());
    trial_ = trial;
    if (!same) {
        against_ = against_ == trial->id ? std::nullopt : against_;
        listLaunches();
    }
    listProfiles();
    if (same && other_ && other_->id == earlier.first) {
        otherLaunch_->setCurrentIndex(earlier.second);
        fill();
    } else {
        pair();
    }
    emit chartChanged(false);
}

void ProfilePane::release() {
    TrialPane::release();
    trial_.reset();
    other_.reset();
}

void ProfilePane::listLaunches() {
    launch_->clear();
    const bool own = isProfile(*trial_);
    attach_->setText(own ? tr("Attach…") : tr("Detach"));
    attach_->setAccessibleName(attach_->text());
    attach_->setToolTip(own ? tr("Attach this launch to a case of a timed trial")
                            : tr("The profile itself stays"));
    if (own) {
        launch_->addItems(labelsOf(trial_));
        launch_->setCurrentIndex(static_cast<int>(longestLaunch(trial_).number));
    }
    for (const auto& attached : trial_->launches) {
        const auto item = std::ranges::find(trial_->cases, attached.caseKey, caseKeyOf);
        launch_->addItem(
            tr("%1: launch %2 of trial %3")
                .arg(item != trial_->cases.end() ? shown(describeParameters(item->parameters)) : QString(),
                     QString::number(attached.launch), QString::number(attached.profile)));
    }
}

void ProfilePane::listProfiles() {
    profiles_.clear();
    profile_->clear();
    profile_->addItem(tr("alone"));
    for (const auto& one : library_.assessor()->trials().trials | std::views::reverse) {
        const bool isOwn = one->id == trial_->id;
        if (isProfile(*one) && (profiles_.size() < maxProfilesOffered || one->id == against_) &&
            (!isOwn || one->cases.size() > 1)) {
            profile_->addItem(isOwn ? tr("against another launch")
                                    : tr("against trial %1: %2").arg(one->id).arg(shown(one->title())));
            profiles_.push_back(one->id);
        }
    }
    const auto row = rowIn(profiles_, against_.value_or(0));
    profile_->setCurrentIndex(row.value_or(-1) + 1);
    profile_->setVisible(!profiles_.empty());
    other_ = row ? library_.trial(*against_) : nullptr;
    otherLaunch_->clear();
    otherLaunch_->addItems(labelsOf(other_));
    otherLaunch_->setPlaceholderText(tr("None pairs: choose a launch"));
    otherLaunch_->setVisible(other_ != nullptr);
}

std::optional<Launch> ProfilePane::launch() const {
    const auto place = static_cast<std::size_t>(launch_->currentIndex());
    if (!trial_ || isProfile(*trial_)) {
        return trial_ ? std::optional(Launch{trial_, place}) : std::nullopt;
    }
    if (place >= trial_->launches.size()) {
        return std::nullopt;
    }
    const AttachedLaunch& attached = trial_->launches[place];
    const auto profile = library_.trial(attached.profile);
    return profile ? std::optional(Launch{profile, static_cast<std::size_t>(attached.launch)}) : std::nullopt;
}

std::optional<Launch> ProfilePane::otherLaunch() const {
    const int row = otherLaunch_->currentIndex();
    return other_ && row >= 0 ? std::optional(Launch{other_, static_cast<std::size_t>(row)}) : std::nullopt;
}

void ProfilePane::pair() {
    if (const auto own = launch(); own && other_) {
        const Assessor& assessor = *library_.assessor();
        const auto pairs = pairTrials(*assessor.assess(other_), *assessor.assess(own->profile));
        const auto found = std::ranges::find(pairs, own->number, &CasePair::second);
        otherLaunch_->setCurrentIndex(other_->id == own->profile->id         ? (own->number == 0 ? 1 : 0)
                                      : found != pairs.end() && found->first ? static_cast<int>(*found->first)
                                      : other_->cases.size() == 1            ? 0
                                                                             : -1);
    }
    fill();
}

void ProfilePane::fill() {
    if (const auto own = launch()) {
        showFigures(*own, otherLaunch());
        showAdvice(**own);
    }
    fillCounters();
}

void ProfilePane::fillCounters() {
    const auto own = launch();
    const auto other = otherLaunch();
    const auto words = search_->text().toStdString();
    table_->setSheet(!own    ? Sheet()
                     : other ? counterChangesSheet(*other, *own, words)
                             : countersSheet(*own, words));
}

void ProfilePane::showFigures(const Launch& own, const std::optional<Launch>& other) {
    auto figures = leadingFigures(*own, other ? &**other : nullptr);
    figures.resize(figures_.size());
    for (std::size_t i = 0; i < figures.size(); ++i) {
        setOptionalText(figures_[i].first, toQt(figures[i].value));
        setOptionalText(figures_[i].second, toQt(lowered(figures[i].label)));
    }
}

void ProfilePane::showAdvice(const TrialCase& launch) {
    advice_->clear();
    QTextCursor cursor(advice_->document());
    QTextCharFormat heading;
    heading.setFontWeight(QFont::DemiBold);
    for (const auto& advice : adviceByGain(launch)) {
        cursor.insertText(cursor.atStart() ? "" : "\n\n", {});
        cursor.insertText(shown(adviceHeading(advice)) + '\n', heading);
        cursor.insertText(shown(replaced(advice.text, "\n", " ")), {});
    }
    advice_->moveCursor(QTextCursor::Start);
}

void ProfilePane::attachOrDetach() {
    if (const auto own = launch(); own && isProfile(*trial_)) {
        attachLaunch(this, library_, *own);
    } else if (own) {
        library_.perform(
            [id = trial_->id,
             key = trial_->launches.at(static_cast<std::size_t>(launch_->currentIndex())).caseKey](
                Library& library) { return library.trials().detach(id, key); });
    }
}

} // namespace ks
