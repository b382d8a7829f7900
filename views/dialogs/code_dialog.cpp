#include "views/dialogs/code_dialog.h"

#include "models/base/atomic_file.h"
#include "models/catalog/names.h"
#include "models/limits/problems.h"
#include "models/reports/code_text.h"
#include "models/reports/display.h"
#include "models/session/code_updater.h"
#include "models/session/qt_text.h"
#include "models/session/selection.h"
#include "models/trials/assessor.h"
#include "views/common/code_view.h"
#include "views/common/diff_view.h"
#include "views/common/prompts.h"
#include "views/common/widgets.h"
#include "views/dialogs/dialog_parts.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <QStackedWidget>

#include <algorithm>
#include <ranges>
#include <variant>

namespace ks {
namespace {

/// Of runs, and again of trials. Any other run can be offered by choosing it for comparison.
constexpr std::size_t mostOffered = 30;

class CodeDialog : public QDialog {
public:
    CodeDialog(QWidget* parent, const Selection& selection, LibrarySession& library)
        : QDialog(parent), library_(library), snapshot_(selection.snapshot()), run_(*selection.run()) {
        auto* layout = dialogLayout(this, "codeDialog", tr("Source code"),
                                    shown(joined({runLabel(run_), formatPrimary(run_), run_.group->title})));
        links_->setTextFormat(Qt::RichText);
        links_->setTextInteractionFlags(Qt::TextBrowserInteraction);
        links_->setOpenExternalLinks(true);
        auto* row = new QHBoxLayout;
        row->addWidget(status_, 1);
        row->addWidget(other_);
        layout->addWidget(terms_);
        layout->addWidget(links_);
        layout->addLayout(row);
        layout->addWidget(views_, 1);
        views_->addWidget(code_);
        views_->addWidget(diff_);
        addButtons(this, {save_}, download_, tr("Close"));
        offerOthers(selection);

        connect(other_, &QComboBox::activated, this, &CodeDialog::refresh);
        connect(save_, &QPushButton::clicked, this, &CodeDialog::save);
        connect(download_, &QPushButton::clicked, this,
                [this] { updater_.downloading() ? updater_.cancel() : updater_.start(missing_); });
        connect(&updater_, &Updater::started, this, [this] {
            say(tr("Downloading…"));
            download_->setText(tr("Cancel the download"));
        });
        connect(&updater_, &Updater::finished, this, &CodeDialog::refresh);
        connect(&updater_, &Updater::problemFound, this, [this](const Problem& problem) {
            say(tr("Not downloaded. %1 %2").arg(sentenceOf(problem.message), shown(problem.file)), Tone::Bad);
        });
        refresh();
        resize(own_.file ? QSize(1000, 620) : QSize(560, layout->heightForWidth(560)));
    }

private:
    using Other = std::variant<std::monostate, const Run*, TrialId>;

    void offerOthers(const Selection& selection) {
        const auto offer = [this](const Other& other, const QString& text) {
            if (other != Other(&run_) && std::ranges::count(others_, other) == 0) {
                others_.push_back(other);
                other_->addItem(text);
            }
        };
        offer({}, tr("Alone"));
        auto runs = selection.chosen();
        std::ranges::copy(run_.group->runs | std::views::take(mostOffered), std::back_inserter(runs));
        for (const Run* run : runs) {
            if (run->implementation != nullptr && run->implementation->hasSource) {
                offer(run,
                      tr("Against %1")
                          .arg(shown(joined(
                              {run->group == run_.group && run->rank ? '#' + std::to_string(*run->rank) : "",
                               shortRunLabel(*run)},
                              " "))));
            }
        }
        const auto trials = trialsOfProblem(run_.group->operation.value_or(""), *library_.assessor());
        for (const auto& trial : trials | std::views::reverse | std::views::take(mostOffered)) {
            offer(trial->id, tr("Against your trial %1, %2").arg(trial->id).arg(shown(trial->title())));
        }
    }

    void say(const QString& text, Tone tone = Tone::Normal) {
        status_->setText(text);
        setTone(status_, tone);
    }

    void refresh() {
        diffing_.cancel();
        own_ = library_.codeOf(run_);
        QStringList links;
        for (const auto& link : own_.links) {
            links << QString(R"(<a href="%1">%1</a>)").arg(shown(link).toHtmlEscaped());
        }
        setOptionalText(links_, links.join("<br>"));
        setOptionalText(terms_, own_.file ? shown(codeTerms(run_, own_.saved)) : "");
        views_->setVisible(own_.file.has_value());
        other_->setVisible(own_.file && others_.size() > 1);
        save_->setVisible(own_.saved.has_value());
        missing_ = own_.file && !own_.saved ? std::vector{own_} : std::vector<RunCode>();
        views_->setCurrentWidget(code_);
        code_->setCode(own_.saved ? own_.saved->content : "",
                       CodeView::languageOf(own_.file.value_or(Artifact()).location.value_or("")));
        say(!own_.file    ? shown(noCodeText(run_))
            : !own_.saved ? tr("It has not been downloaded. Kernelscope checks it against the run's digest, "
                               "keeps it, and never runs it.")
                          : tr("%1, downloaded on %2. It matches the run's digest.")
                                .arg(shown(sourceFileOf(*own_.file, *own_.saved).path),
                                     toQt(own_.saved->downloadedAt.date())));
        compareWith(others_.at(static_cast<std::size_t>(other_->currentIndex())));
        download_->setVisible(!missing_.empty() || updater_.downloading());
        download_->setText(updater_.downloading() ? tr("Cancel the download")
                           : missing_.size() > 1  ? tr("Download both")
                                                  : tr("Download"));
    }

    void compareWith(const Other& other) {
        std::vector<SourceFile> files;
        if (const auto* id = std::get_if<TrialId>(&other)) {
            const auto trial = library_.trial(*id);
            files = trial ? trial->sources : files;
            if (files.empty()) {
                say(tr("That trial has no source. Attach it under More in My results."));
            }
        } else if (const auto* run = std::get_if<const Run*>(&other)) {
            if (const auto code = library_.codeOf(**run); code.saved) {
                files = {sourceFileOf(*code.file, *code.saved)};
                terms_->setText(terms_->text() + '\n' +
                                tr("The other run: %1").arg(shown(codeTerms(**run, code.saved))));
            } else if (code.file) {
                missing_.push_back(code);
                say(own_.saved ? tr("The other run's source has not been downloaded.") : status_->text());
            } else {
                say(shown(noCodeText(**run)));
            }
        }
        if (own_.saved && !files.empty()) {
            diffing_.run(
                [own = sourceFileOf(*own_.file, *own_.saved), files] { return diffAgainst(own, files); },
                [this](TrialDiff diff) {
                    say(tr("From this run's source (−) to the other (+): %1").arg(toQt(changeText(diff))));
                    diff_->setLines(std::move(diff.lines), "kernelscope-cli source RUN RUN");
                    views_->setCurrentWidget(diff_);
                });
        }
    }

    void save() {
        const auto file = sourceFileOf(*own_.file, *own_.saved);
        const std::filesystem::path name(file.path);
        const auto suffix = name.has_extension() ? shown(name.extension().string()).mid(1) : "txt";
        askWhereToSave(this, {tr("Save the source"), name.stem().string(), {{tr("Source"), suffix}}},
                       [this, file](const std::filesystem::path& path) {
                           reportSaving(this, path, writeAtomically(path, file.content));
                       });
    }

    LibrarySession& library_;
    SnapshotPtr snapshot_; ///< Keeps the runs alive.
    const Run& run_;
    RunCode own_;
    std::vector<Other> others_;
    std::vector<RunCode> missing_; ///< What is needed to show what is asked for.
    CodeUpdater updater_{library_};
    LatestJob diffing_;

    QLabel* terms_ = makeLabel("codeTerms", Tone::Muted);
    QLabel* links_ = makeLabel("codeLinks");
    QLabel* status_ = makeLabel("codeStatus");
    QComboBox* other_ = makeComboBox("codeAgainst", tr("What to compare it with"), 28);
    QStackedWidget* views_ = new QStackedWidget;
    CodeView* code_ = named(new CodeView, "runCode", tr("The run's source"));
    DiffView* diff_ = named(new DiffView, "codeDiff", tr("What differs in the other source"));
    QPushButton* save_ = makeButton("saveCode", tr("Save…"));
    QPushButton* download_ = makeButton("downloadCode", tr("Download"));
};

} // namespace

void readCode(QWidget* parent, const Selection& selection, LibrarySession& library) {
    (new CodeDialog(parent, selection, library))->open();
}

} // namespace ks
