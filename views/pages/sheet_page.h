#pragma once

#include "models/session/selection.h"
#include "views/common/sheet_view.h"
#include "views/common/widgets.h"
#include "views/pages/page.h"

namespace ks {

/// A sheet under its title and its note, with a row for controls that ends in Export.
class SheetPanel : public QWidget {
    Q_OBJECT
public:
    SheetPanel(Selection& selection, const char* objectName, const QString& accessibleName);

    SheetView& table() const { return *table_; }
    /// Controls stand in the order of adding, between the title and Export.
    QHBoxLayout* controls() const { return controls_; }
    /// Its own title, unless another is given.
    void setSheet(Sheet sheet, const QString& title = {});

private:
    QLabel* title_;
    QLabel* note_;
    QHBoxLayout* controls_;
    SheetView* table_;
    QPushButton* export_;
};

/// A page of tables about all that the search selects. It does its work only while it can be seen.
class SheetPage : public Page {
    Q_OBJECT
public:
    explicit SheetPage(Selection& selection);

protected:
    Selection& selection() const { return selection_; }
    void refresh();
    /// Works something out from what the search selects, on a worker. `then` is not called if the page
    /// has to be filled again meanwhile.
    template <class Work, class Then>
    void derive(const Work& work, const Then& then) {
        job_.run([work, found = selection_.found()] { return work(found); }, then);
    }
    /// The same, without superseded stacks while the user wants none.
    template <class Work, class Then>
    void deriveFromCurrent(const Work& work, const Then& then) {
        derive([work, only = selection_.currentOnly()](
                   const Found& found) { return work(only ? found.onCurrentStacks() : found); },
               then);
    }
    /// Makes a panel whose rows lead to their group on Enter or a double click.
    SheetPanel* makePanel(const char* objectName, const QString& accessibleName);

    virtual bool concerns(Selection::Change change) const = 0;
    virtual void fill() = 0;
    /// Lets go of all that points into a snapshot, when that is replaced while the page is hidden.
    virtual void forget() {}

    void showEvent(QShowEvent* event) override;

private:
    Selection& selection_;
    LatestJob job_;
};

} // namespace ks
