#pragma once

#include "views/common/widgets.h"

#include <functional>

namespace ks {

/// Stands in for a widget that is made when it is first shown or asked for, so that the window opens sooner.
template <class Content>
class OnDemand : public QWidget {
public:
    explicit OnDemand(std::function<Content*()> make) : make_(std::move(make)) {}

    Content& content() {
        if (content_ == nullptr) {
            pageLayout(this)->addWidget(content_ = make_());
            setFocusProxy(content_);
            // As in the rest of the window, which takes every drop itself.
            for (auto* child : findChildren<QWidget*>()) {
                child->setAcceptDrops(false);
            }
        }
        return *content_;
    }

    void setVisible(bool visible) override {
        if (visible) {
            content();
        }
        QWidget::setVisible(visible);
    }

private:
    std::function<Content*()> make_;
    Content* content_ = nullptr;
};

} // namespace ks
