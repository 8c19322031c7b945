# Nothing installed names its prefix, so the tree can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(DIRECTORY include/anax TYPE INCLUDE)
install(TARGETS program)
install(TARGETS anax EXPORT anax INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/anax")
install(EXPORT anax NAMESPACE anax:: FILE anax-config.cmake DESTINATION "${package_dir}")
write_basic_package_version_file(anax-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/anax-config-version.cmake" DESTINATION "${package_dir}")

file(RELATIVE_PATH include_from_lib
    "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/anax.pc.in anax.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/anax.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
