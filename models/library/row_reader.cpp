#include "models/library/row_reader.h"

namespace ks {

RowReader::Pools& RowReader::pools() {
    pools_.resize(static_cast<std::size_t>(statement_.getColumnCount()));
    return pools_[static_cast<std::size_t>(index_ - 1)];
}

void RowReader::takeShared(const SQLite::Column& column, SharedText& value) {
    const auto text = textOf(column);
    value = pools().texts.find(text, [&] { return text; });
}

void RowReader::takeShared(const SQLite::Column& column, Shared<Digest>& value) {
    value = pools().digests.find(textOf(column), [&] {
        Digest digest;
        readValue(column, digest);
        return digest;
    });
}

void RowReader::takeShared(const SQLite::Column& column, Shared<std::int64_t>& value) {
    value = pools().integers.find(column.getInt64());
}

void RowReader::takeShared(const SQLite::Column& column, Shared<double>& value) {
    value = pools().reals.find(column.getDouble());
}

} // namespace ks
