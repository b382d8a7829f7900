kernelscope_library(library PCH std
    PUBLIC kernelscope_formats
    PRIVATE Protozero SQLiteCpp SQLite::SQLite3)
