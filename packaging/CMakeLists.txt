# What `cmake --install` puts where. Each component becomes one Debian package: see cmake/Packages.cmake.
include(GNUInstallDirs)

set(KERNELSCOPE_PORTABLE_HARNESS "" CACHE STRING "A harness to install in place of this build's")

add_subdirectory(describe)

set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
file(MAKE_DIRECTORY "${generated}")

function(generate file form)
    add_custom_command(OUTPUT "${generated}/${file}"
        COMMAND kernelscope-describe ${form} "${generated}/${file}" DEPENDS kernelscope-describe VERBATIM)
    target_sources(kernelscope_generated PRIVATE "${generated}/${file}")
endfunction()

# Installs generated/FILE as FILE.gz. Further arguments go to install().
function(install_packed file)
    add_custom_command(OUTPUT "${generated}/${file}.gz"
        COMMAND gzip -9 --no-name --keep --force "${generated}/${file}" DEPENDS "${generated}/${file}" VERBATIM)
    target_sources(kernelscope_generated PRIVATE "${generated}/${file}.gz")
    install(FILES "${generated}/${file}.gz" ${ARGN})
endfunction()

# The date and the author of the last commit stand in for those of a release.
find_package(Git QUIET)
function(last_commit variable)
    execute_process(COMMAND "${GIT_EXECUTABLE}" log -1 ${ARGN} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
        OUTPUT_VARIABLE value OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    set(${variable} "${value}" PARENT_SCOPE)
endfunction()
last_commit(committed --format=%ct)
if(committed AND NOT DEFINED ENV{SOURCE_DATE_EPOCH})
    set(ENV{SOURCE_DATE_EPOCH} "${committed}")
endif()
string(TIMESTAMP RELEASE_DAY "%Y-%m-%d" UTC)
string(TIMESTAMP RELEASE_TIME "%a, %d %b %Y %H:%M:%S +0000" UTC)
last_commit(MAINTAINER "--format=%an <%ae>")
if(DEFINED ENV{DEBFULLNAME} AND DEFINED ENV{DEBEMAIL})
    set(MAINTAINER "$ENV{DEBFULLNAME} <$ENV{DEBEMAIL}>")
endif()

add_custom_target(kernelscope_generated ALL)
set(data "${CMAKE_INSTALL_DATADIR}")
set(man1 "${CMAKE_INSTALL_MANDIR}/man1")

# The main program of a package, with the papers that every package has.
function(install_package PACKAGE)
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME ${PACKAGE})
    if(PACKAGE STREQUAL kernelscope-harness AND KERNELSCOPE_PORTABLE_HARNESS)
        install(PROGRAMS "${KERNELSCOPE_PORTABLE_HARNESS}" TYPE BIN)
    else()
        install(TARGETS ${PACKAGE})
    endif()
    configure_file(man/${PACKAGE}.1.in generated/${PACKAGE}.1 @ONLY)
    install_packed(${PACKAGE}.1 DESTINATION "${man1}")
    configure_file(debian/changelog.in generated/${PACKAGE}/changelog @ONLY)
    install_packed(${PACKAGE}/changelog DESTINATION "${data}/doc/${PACKAGE}")
    install(FILES debian/${PACKAGE}.copyright DESTINATION "${data}/doc/${PACKAGE}" RENAME copyright)
    configure_file(completion/from_help.bash.in generated/${PACKAGE}.bash @ONLY)
    install(FILES "${generated}/${PACKAGE}.bash" DESTINATION "${data}/bash-completion/completions" RENAME ${PACKAGE})
    configure_file(completion/from_help.zsh.in generated/_${PACKAGE} @ONLY)
    install(FILES "${generated}/_${PACKAGE}" DESTINATION "${data}/zsh/vendor-completions")
endfunction()

set(components kernelscope)
if(TARGET kernelscope-harness OR KERNELSCOPE_PORTABLE_HARNESS)
    list(APPEND components kernelscope-harness)
endif()
foreach(component IN LISTS components)
    install_package(${component})
endforeach()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME kernelscope)
install(TARGETS kernelscope-cli)
install(TARGETS kernelscope-qt DESTINATION "${KERNELSCOPE_HELPERS}")

generate(kernelscope-cli.1 man)
generate(kernelscope-cli.bash bash)
generate(_kernelscope-cli zsh)
install_packed(kernelscope-cli.1 DESTINATION "${man1}")
install(FILES "${generated}/kernelscope-cli.bash"
    DESTINATION "${data}/bash-completion/completions" RENAME kernelscope-cli)
install(FILES "${generated}/_kernelscope-cli" DESTINATION "${data}/zsh/vendor-completions")

set(APPSTREAM_ID app.kernelscope.Kernelscope)
configure_file(desktop/kernelscope.metainfo.xml.in generated/${APPSTREAM_ID}.metainfo.xml @ONLY)
install(FILES "${generated}/${APPSTREAM_ID}.metainfo.xml" DESTINATION "${data}/metainfo")
install(FILES desktop/kernelscope.desktop DESTINATION "${data}/applications")
install(FILES ../resources/icons/kernelscope.svg DESTINATION "${data}/icons/hicolor/scalable/apps")
install(FILES ../README.md DESTINATION "${data}/doc/kernelscope")
install(DIRECTORY ../docs DESTINATION "${data}/doc/kernelscope")

include(cmake/Packages.cmake)
