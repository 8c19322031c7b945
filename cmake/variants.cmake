# The program and the library carry the text of the model, from which they compile variants. So a
# variant always has the sources of the build that runs it. Sets embedded_sources.

set(names "")
set(paths "")
macro(embed folder)
    list(TRANSFORM patterns PREPEND "${folder}/")
    file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE "${folder}" ${patterns})
    list(APPEND names ${found})
    list(TRANSFORM found PREPEND "${folder}/")
    list(APPEND paths ${found})
endmacro()

set(patterns kernels/*.h kernels/variant.c kernels/reference.c kernels/variant.cu workloads/*.h
    examples/templates/*.h) # The last are for `anax new`.
embed("${PROJECT_SOURCE_DIR}")
set(patterns *.h)
embed("${PROJECT_SOURCE_DIR}/include")
set(patterns generated/*.h)
embed("${generated_include_dir}")
set(patterns Random123/philox.h Random123/array.h Random123/features/*.h)
embed("${RANDOM123_INCLUDE_DIR}")

set(source_list "${PROJECT_BINARY_DIR}/model_sources.cmake")
set(embedded_sources "${PROJECT_BINARY_DIR}/model_sources.c")
set(embedder "${PROJECT_SOURCE_DIR}/cmake/embed_sources.cmake")
file(GENERATE OUTPUT "${source_list}" CONTENT "set(names [[${names}]])\nset(paths [[${paths}]])\n")
add_custom_command(OUTPUT "${embedded_sources}" VERBATIM
    DEPENDS ${paths} "${source_list}" "${embedder}"
    COMMAND "${CMAKE_COMMAND}" "-DLIST=${source_list}" "-DOUTPUT=${embedded_sources}" -P "${embedder}")
