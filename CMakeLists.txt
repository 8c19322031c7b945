cmake_minimum_required(VERSION 3.16...3.31)
project(anax VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Batch simulator of interconnection networks for GPUs and CPUs")

option(ANAX_TESTS "Build the tests and examples" ON)
option(ANAX_WERROR "Treat warnings as errors" OFF)
set(ANAX_SANITIZE "" CACHE STRING "address (with undefined behaviour) or thread")
set(ANAX_CUDA AUTO CACHE STRING "ON, OFF, or AUTO to use CUDA if nvcc is found")
set(ANAX_CUDA_ARCH auto CACHE STRING "auto, or nvcc's -arch: sm_90, all-major, ...")

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/schemas.cmake)
include(cmake/modules.cmake)
include(cmake/workloads.cmake)
include(cmake/cuda.cmake)

file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS host/*.c)
file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS kernels/*.c workloads/*.c)
file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS host/cli/*.c bench/*.c)
file(GLOB cuda_executor_sources CONFIGURE_DEPENDS host/engine/cuda/*.c)
set(window_sources "${PROJECT_SOURCE_DIR}/kernels/schedule/cpu/window.c"
    "${PROJECT_SOURCE_DIR}/kernels/schedule/cpu/grid.c"
    "${PROJECT_SOURCE_DIR}/kernels/schedule/cpu/general.c")
set(cuda_absent_source "${PROJECT_SOURCE_DIR}/host/engine/cuda/absent.c")
set(cuda_kernels_source "${PROJECT_SOURCE_DIR}/kernels/schedule/gpu/kernels.cu")
list(REMOVE_ITEM host_sources ${cli_sources} ${cuda_executor_sources})
list(FILTER host_sources EXCLUDE REGEX "/host/config/packages/")
list(REMOVE_ITEM kernel_sources ${window_sources})
list(FILTER kernel_sources EXCLUDE REGEX "/(variant|reference)\\.c$")
list(REMOVE_ITEM cuda_executor_sources "${cuda_absent_source}")

# Make starts targets in their order here, so the longest come first.
if(with_cuda)
    message(STATUS "Anax: CUDA ${CMAKE_CUDA_COMPILER_VERSION}, for ${cuda_arch}")
    add_library(gpu OBJECT "${cuda_kernels_source}" ${cuda_executor_sources})
    target_include_directories(gpu SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
    target_compile_options(gpu PRIVATE
        "$<$<COMPILE_LANGUAGE:CUDA>:${nvcc_flags};-arch=${cuda_arch};--threads=0>")
    # Clang's tools cannot read nvcc's flags. They see these sources in the emulated build.
    set_target_properties(gpu PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
else()
    message(STATUS "Anax: no CUDA, CPU backend only")
    add_library(gpu OBJECT "${cuda_absent_source}")
endif()

# The CPU executor picks among these at run time, so one binary suits every node.
macro(add_cpu_variant name)
    add_library(window_${name} OBJECT ${window_sources})
    target_compile_definitions(window_${name} PRIVATE CPU_VARIANT=${name})
    target_compile_options(window_${name} PRIVATE ${ARGN})
    list(APPEND common_objects $<TARGET_OBJECTS:window_${name}>)
endmacro()
add_cpu_variant(portable)
set(fastest_window window_portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$")
    add_cpu_variant(avx2 -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt)
    set(fastest_window window_avx2)
    target_compile_options(window_portable PRIVATE ${cold_code_flags})
    # The lint reads these files once. It sees the code without vectors through the other sources.
    set_target_properties(window_portable PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()
# Inlining the whole model takes most of a build's time, which a fallback does not repay.
if(NOT ANAX_SANITIZE AND CMAKE_BUILD_TYPE MATCHES "^Rel")
    target_compile_definitions(${fastest_window} PRIVATE ANAX_HOT_LOOP)
    target_compile_options(${fastest_window} PRIVATE -fstrict-aliasing) # It only reads settings.
endif()
target_compile_options(${fastest_window} PRIVATE ${sanitized_hot_loop_flags})
set_source_files_properties(kernels/schedule/cpu/plain.c PROPERTIES COMPILE_OPTIONS "${cold_code_flags}")

include(cmake/packages.cmake)
include(cmake/variants.cmake)

# Everything but the CUDA executor is compiled once, and linked with a real or an emulated one.
add_library(common OBJECT ${host_sources} ${kernel_sources} ${package_sources} ${schema_sources}
    "${embedded_sources}")
list(APPEND common_objects $<TARGET_OBJECTS:common>)

add_library(anax SHARED ${common_objects} $<TARGET_OBJECTS:gpu>)
target_link_libraries(anax PRIVATE ${common_libraries} ${cuda_libraries} OpenMP::OpenMP_C)
set(exports "${PROJECT_SOURCE_DIR}/cmake/exports.map")
target_link_options(anax PRIVATE "-Wl,--version-script=${exports}")
set_target_properties(anax PROPERTIES LINKER_LANGUAGE C LINK_DEPENDS "${exports}"
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# Linked from the objects: the benchmarks use internal symbols, and the file must stand alone.
add_library(cli OBJECT ${cli_sources})
add_executable(program $<TARGET_OBJECTS:cli> ${common_objects} $<TARGET_OBJECTS:gpu>)
target_link_libraries(program PRIVATE ${common_libraries} ${cuda_libraries} ${program_openmp})
set_target_properties(program PROPERTIES OUTPUT_NAME anax LINKER_LANGUAGE C)

if(SKBUILD)
    include(cmake/python.cmake)
else()
    include(cmake/install.cmake)
endif()

# The scripts take this file for a sign that the tests and their PTX can be built.
set(ptx "${PROJECT_BINARY_DIR}/kernels.ptx")
if(NOT ANAX_TESTS OR NOT with_cuda)
    file(REMOVE "${ptx}")
endif()

if(ANAX_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
