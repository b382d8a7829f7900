#include "models/library/tables.h"

namespace ks {

std::string insertSql(std::string_view table, std::string_view owner,
                      const std::vector<std::string>& columns) {
    return fmt::format("INSERT INTO {} ({}, {}) VALUES ({})", table, owner, joined(columns, ", "),
                       joined(std::vector<std::string>(columns.size() + 1, "?"), ", "));
}

std::string upsertSql(std::string_view table, const std::vector<std::string>& columns) {
    std::vector<std::string> parameters;
    std::vector<std::string> incoming;
    for (const auto& column : columns) {
        parameters.push_back(fmt::format("?{}", parameters.size() + 2));
        incoming.push_back("excluded." + column);
    }
    return fmt::format("INSERT INTO {0} ({1}) VALUES ({2}) ON CONFLICT DO UPDATE SET ({1}) = ({3}) WHERE ?1 "
                       "AND ({1}) IS NOT ({3})",
                       table, joined(columns, ", "), joined(parameters, ", "), joined(incoming, ", "));
}

} // namespace ks
