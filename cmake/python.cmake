# What a wheel holds besides python/anax. scikit-build-core includes it in place of install.cmake.

set_property(TARGET anax PROPERTY VERSION)
set_property(TARGET anax PROPERTY SOVERSION)
install(TARGETS anax LIBRARY DESTINATION anax)
install(TARGETS program RUNTIME DESTINATION "${SKBUILD_SCRIPTS_DIR}")
install(DIRECTORY include/anax DESTINATION anax/include)

# GCC's OpenMP runtime cannot be linked into a library, so a copy goes along for machines without.
if(OpenMP_gomp_LIBRARY)
    get_filename_component(openmp_runtime "${OpenMP_gomp_LIBRARY}" REALPATH)
    install(FILES "${openmp_runtime}" DESTINATION anax/runtime RENAME libgomp.so.1)
    set_target_properties(anax PROPERTIES INSTALL_RPATH "$ORIGIN/runtime")
endif()
