# Nothing installed names its prefix, so the tree can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(DIRECTORY include/anax TYPE INCLUDE)
install(TARGETS program)
install(FILES README.md TYPE DOC)
# With all that the manual links to.
install(DIRECTORY docs examples results TYPE DOC PATTERN quick EXCLUDE)
install(DIRECTORY include/anax DESTINATION "${CMAKE_INSTALL_DOCDIR}/include")
install(FILES bench/instructions.csv bench/gpu_instructions.csv DESTINATION "${CMAKE_INSTALL_DOCDIR}/bench")
install(TARGETS anax EXPORT anax INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/anax")
install(EXPORT anax NAMESPACE anax:: FILE anax-config.cmake DESTINATION "${package_dir}")
write_basic_package_version_file(anax-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/anax-config-version.cmake" DESTINATION "${package_dir}")

file(RELATIVE_PATH include_from_lib
    "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/anax.pc.in anax.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/anax.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

# For scripts/package.
set(CPACK_GENERATOR TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_FILE_NAME "anax-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_CONTACT "The Anax project")
string(CONCAT CPACK_PACKAGE_DESCRIPTION
    "Anax simulates Dragonflies, fat trees, GPU rails, tori and other networks\n"
    "cycle by cycle, under synthetic traffic, datacenter flows, collectives and\n"
    "traces. It runs thousands of configurations at once, with the same results\n"
    "on a GPU and on a CPU. Users add a routing, a traffic pattern or a\n"
    "congestion control as one C file.\n"
    "\n"
    "This package holds the program, the C library with its headers, and the\n"
    "manual.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Users' modules and compiled variants are compiled at run time, and gnuplot draws the reports.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc | c-compiler, libc6-dev | libc-dev, gnuplot-nox | gnuplot")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "make, pkg-config") # For tuning packages.
include(CPack)
