#pragma once

#include "models/items/table_model.h"

#include <QColor>
#include <QFont>
#include <QIcon>

#include <utility>

namespace ks {

struct Colors {
    QColor window;
    QColor base;
    QColor hover;
    QColor border;
    QColor control; ///< The outline of what can be clicked.
    QColor text;
    QColor muted;
    QColor faint;
    QColor accent;
    QColor selection;
    QColor marked; ///< Behind a difference or a caution.
    QColor good;
    QColor bad;
    QColor gold;

    QColor of(Tone tone) const;
};

/// The application's look. What paints its own colours repaints on changed().
class Theme : public QObject {
    Q_OBJECT
public:
    enum class Mode { System, Light, Dark };

    static Theme& instance();
    static const Colors& colors() { return instance().colors_; }

    Mode mode() const { return mode_; }
    void setMode(Mode mode);

    static Colors light();
    static Colors dark();

    /// While it lives, colors() are the light ones, for a picture that is bound for paper. No event may be
    /// handled meanwhile, as the window would paint in them too.
    class OnPaper {
    public:
        OnPaper() : before_(std::exchange(instance().colors_, light())) {}
        OnPaper(const OnPaper&) = delete;
        OnPaper& operator=(const OnPaper&) = delete;
        ~OnPaper() { instance().colors_ = before_; }

    private:
        Colors before_;
    };

    /// An icon of the resources, in the theme's colours.
    static QIcon icon(const QString& name);
    static QFont font(double scale = 1, QFont::Weight weight = QFont::Normal);
    static QFont monospaceFont();

signals:
    void changed();

private:
    Theme();

    Mode mode_ = Mode::System;
    bool systemIsDark_;
    Colors colors_;
};

} // namespace ks
