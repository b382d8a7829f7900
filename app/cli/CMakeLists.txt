kernelscope_library(cli PCH std
    PUBLIC kernelscope_library kernelscope_search kernelscope_sheets
    PRIVATE kernelscope_jobs CLI11::CLI11)
kernelscope_program(kernelscope-cli kernelscope_cli)

# It takes a quarter off the time of a short command. The sanitizers bring an allocator of their own.
find_library(MIMALLOC mimalloc)
if(MIMALLOC AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
    # Its own operator new aborts when memory runs out. The standard one comes first, throws, and calls its malloc.
    target_link_options(kernelscope-cli PRIVATE "LINKER:--push-state,--no-as-needed,-lstdc++,${MIMALLOC},--pop-state")
endif()
