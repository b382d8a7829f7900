kernelscope_library(cli PCH std
    PUBLIC kernelscope_search kernelscope_sheets
    PRIVATE kernelscope_jobs kernelscope_online CLI11::CLI11)
kernelscope_program(kernelscope-cli kernelscope_cli)
