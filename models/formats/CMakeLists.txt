kernelscope_library(formats PCH std
    PUBLIC kernelscope_records
    PRIVATE LibXml2::LibXml2 PkgConfig::Yaml PkgConfig::Zstd ZLIB::ZLIB)
