kernelscope_library(library PCH std
    PUBLIC kernelscope_formats
    PRIVATE SQLiteCpp PkgConfig::Sqlite)
