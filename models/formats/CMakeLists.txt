kernelscope_library(formats PCH std
    PUBLIC kernelscope_serving kernelscope_trials
    PRIVATE Iconv LibArchive::LibArchive LibXml2::LibXml2 PkgConfig::Yaml PkgConfig::Zstd ZLIB::ZLIB)
file(GLOB tools CONFIGURE_DEPENDS tools/*.cpp tools/*.h)
target_sources(kernelscope_formats PRIVATE ${tools})
