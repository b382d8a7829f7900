kernelscope_library(describe PCH std PUBLIC kernelscope_cli)
kernelscope_program(kernelscope-describe kernelscope_describe)
set_target_properties(kernelscope-describe PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
