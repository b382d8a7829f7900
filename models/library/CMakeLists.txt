kernelscope_library(library PCH std
    PUBLIC kernelscope_analysis kernelscope_formats
    PRIVATE SQLiteCpp SQLite::SQLite3)
