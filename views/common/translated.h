#pragma once

#include <QObject>

namespace ks {

/// For text that belongs to no class.
inline QString tr(const char* text) {
    return QObject::tr(text);
}

} // namespace ks
