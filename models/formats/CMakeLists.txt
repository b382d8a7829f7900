kernelscope_library(formats PCH std
    PUBLIC kernelscope_trials
    PRIVATE LibArchive::LibArchive LibXml2::LibXml2 PkgConfig::Yaml PkgConfig::Zstd ZLIB::ZLIB)
