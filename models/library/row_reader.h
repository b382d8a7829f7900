#pragma once

#include "models/library/columns.h"
#include "models/library/value_pool.h"
#include "models/library/values.h"

namespace ks {

/// Reads the rows of one statement into records.
class RowReader {
public:
    explicit RowReader(SQLite::Statement& statement) : statement_(statement) {}

    template <class T>
    void read(T& record, int firstColumn = 0) {
        index_ = firstColumn;
        Table<T>::columns(record, *this);
    }

    void operator()(const char* /*name*/, auto& value) { readValue(next(), value); }
    void operator()(const char* /*name*/, auto& value, Recurs /*mark*/) { takeShared(next(), value); }
    template <class T>
    void inlined(Shared<T>& value) {
        T record;
        read(record, index_);
        value = Shared<T>::unlessBlank(record);
    }
    void inlined(auto& value) {
        std::remove_cvref_t<decltype(*value)> record;
        if (statement_.isColumnNull(index_)) {
            Table<decltype(record)>::columns(record, [&](const auto&... /*column*/) { ++index_; });
        } else {
            read(record, index_);
            value = std::move(record);
        }
    }

private:
    struct Pools {
        ValuePool<SharedText> texts;
        ValuePool<Shared<Digest>> digests;
        ValuePool<Shared<std::int64_t>> integers;
        ValuePool<Shared<double>> reals;
    };

    SQLite::Column next() { return statement_.getColumn(index_++); }
    /// Those of the column that was read last.
    Pools& pools();

    void takeShared(const SQLite::Column& column, SharedText& value);
    void takeShared(const SQLite::Column& column, Shared<Digest>& value);
    void takeShared(const SQLite::Column& column, Shared<std::int64_t>& value);
    void takeShared(const SQLite::Column& column, Shared<double>& value);
    template <class T>
    void takeShared(const SQLite::Column& column, SharedOptional<T>& value) {
        if (!column.isNull()) {
            typename SharedOptional<T>::Holder present;
            takeShared(column, present);
            value = std::move(present);
        }
    }

    SQLite::Statement& statement_;
    int index_ = 0;            ///< Of the next column.
    std::vector<Pools> pools_; ///< By column.
};

} // namespace ks
