#pragma once

#include <QWidget>

#include <optional>
#include <string>

class QHBoxLayout;
class QLabel;

namespace ks {

struct ProblemFacts;

/// What a problem computes, how far #1 is from the limit, and which limit that is.
class ProblemHeading : public QWidget {
public:
    ProblemHeading();

    /// Beside the title.
    QHBoxLayout* buttons() const { return buttons_; }
    void present(const ProblemFacts& facts, const std::optional<std::string>& description);

private:
    QHBoxLayout* buttons_;
    QLabel* title_;
    QLabel* identity_;
    QLabel* description_;
    QLabel* leader_;
    QLabel* limit_;
};

} // namespace ks
