#include "models/base/memory.h"

#include <malloc.h>

namespace ks {

void returnFreedMemory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace ks
