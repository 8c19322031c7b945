# Each FOLDER/test_NAME.c is one program, and the test FOLDER/NAME. It is linked with the emulated
# library, support/*.c and the other sources of its folder.

function(glob_helpers variable folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
    list(FILTER sources EXCLUDE REGEX "/test_[^/]*$")
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Tests run side by side, so their threads must not spin. A sanitizer's usual exit status, 1, is
# also the program's for a deadlock, which some tests expect.
set(test_environment OMP_WAIT_POLICY=passive ASAN_OPTIONS=exitcode=99
    UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 ANAX_CACHE_DIR= ANAX_VARIANTS=builtin)
# These spend their time on statistics or repetition, in code that shorter tests reach too.
string(CONCAT long_tests "^(model/|tuning/orders|config/hidden_limits|traces/export"
    "|campaign/(statistics|interruptions|resume)|cli/(peers|ranges|starvation|status|warmup)"
    "|executors/(auto|check|cohorts|digests|engine|first_use|survey|variants)|graphs/(node_ports|rails)"
    "|workloads/(collectives|datacenter|jobs|link_rates|matrix|training))")
add_custom_target(short_tests)

function(add_anax_test name)
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES
        SKIP_RETURN_CODE 77 TIMEOUT 600 ENVIRONMENT "${test_environment}")
    if(name MATCHES "${long_tests}")
        set_tests_properties(${name} PROPERTIES LABELS long)
    endif()
    # The long tests start first, so that no core idles at the end.
    if(name MATCHES "^(nightly|modules|cuda|executors|model|install|pins|python)/|^(ptx/kernels|slurm/cluster)")
        set_tests_properties(${name} PROPERTIES COST 100)
    endif()
endfunction()

# The real CUDA executor and kernels, compiled as C against the emulator.
glob_helpers(emulator_sources emulator)
glob_helpers(interpreter_sources emulator/ptx)
# With a sanitizer the library is so large that linking a copy into each test would take minutes.
set(linkage STATIC)
if(ANAX_SANITIZE)
    set(linkage SHARED)
endif()
add_library(anax_emulated ${linkage}
    ${common_objects} ${cuda_executor_sources} "${cuda_kernels_source}" ${emulator_sources}
    ${interpreter_sources})
set_source_files_properties("${cuda_kernels_source}" PROPERTIES
    LANGUAGE C COMPILE_OPTIONS "-xc;-include;cuda_device.h")
target_link_options(anax_emulated PRIVATE -Wl,--exclude-libs,ALL) # Archives may not be relocatable.
target_include_directories(anax_emulated PUBLIC emulator/include)
target_link_libraries(anax_emulated PUBLIC ${common_libraries} OpenMP::OpenMP_C)

add_executable(anax-emulated $<TARGET_OBJECTS:cli>)
target_link_libraries(anax-emulated PRIVATE anax_emulated)
set_target_properties(anax-emulated PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

add_library(test_settings INTERFACE)
target_include_directories(test_settings SYSTEM INTERFACE "${CMOCKA_INCLUDE_DIR}")
target_link_libraries(test_settings INTERFACE "${CMOCKA_LIBRARY}")
if(NOT ANAX_SANITIZE)
    target_compile_options(test_settings INTERFACE $<$<CONFIG:Release>:-O1>) # It compiles faster.
endif()
target_compile_definitions(test_settings INTERFACE
    ANAX_PROGRAM="${PROJECT_BINARY_DIR}/anax"
    ANAX_EMULATED_PROGRAM="${PROJECT_BINARY_DIR}/anax-emulated"
    ANAX_PTX="$<$<BOOL:${with_cuda}>:${ptx}>"
    ANAX_NVCC="$<$<BOOL:${with_cuda}>:${CMAKE_CUDA_COMPILER}>"
    ANAX_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

glob_helpers(support_sources support)
add_library(test_support STATIC ${support_sources})
# As an archive, so that a test can call a command and still have its own main.
add_library(commands STATIC $<TARGET_OBJECTS:cli>)
target_link_libraries(test_support PUBLIC test_settings commands anax_emulated)
target_link_options(test_support INTERFACE -Wl,--undefined=lease_of_tests)

file(GLOB programs CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.c)
if(NOT with_cuda)
    list(FILTER programs EXCLUDE REGEX "^curand/")
endif()
foreach(program IN LISTS programs)
    string(REGEX MATCH "^(.*)/test_(.*)\\.c$" program ${program})
    set(folder ${CMAKE_MATCH_1})
    set(name ${CMAKE_MATCH_2})
    set(target test_${folder}_${name})

    add_executable(${target} ${program})
    glob_helpers(helpers ${folder})
    if(helpers AND NOT folder MATCHES "^(emulator|support)$")
        if(NOT TARGET helpers_${folder})
            add_library(helpers_${folder} OBJECT EXCLUDE_FROM_ALL ${helpers})
            target_link_libraries(helpers_${folder} PRIVATE test_support)
        endif()
        target_link_libraries(${target} PRIVATE helpers_${folder})
    endif()
    if(folder STREQUAL "curand")
        find_library(CURAND_LIBRARY curand HINTS ${cuda_library_dirs})
        target_include_directories(${target} SYSTEM PRIVATE
            ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
        target_link_libraries(${target} PRIVATE test_settings "${CURAND_LIBRARY}" ${cuda_libraries})
    else()
        target_link_libraries(${target} PRIVATE test_support)
    endif()

    # ThreadSanitizer cannot see libgomp's barriers, so races/ runs under it and nothing else does.
    string(COMPARE EQUAL "${folder}" races needs_tsan)
    string(COMPARE EQUAL "${ANAX_SANITIZE}" thread has_tsan)
    if(needs_tsan EQUAL has_tsan)
        add_anax_test(${folder}/${name} ${target})
        if(NOT "${folder}/${name}" MATCHES "${long_tests}")
            add_dependencies(short_tests ${target})
        endif()
    else()
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endforeach()

if(ANAX_SANITIZE STREQUAL "thread")
    return()
endif()

foreach(fault RANGE 4)
    add_library(fault${fault} MODULE tuning/faulty/package.c)
    target_compile_definitions(fault${fault} PRIVATE FAULT=${fault})
    add_dependencies(test_tuning_libraries fault${fault})
endforeach()
add_library(nameless MODULE ../host/config/packages/skeleton.c)
target_compile_definitions(nameless PRIVATE anax_package=another_name)
add_library(throttling MODULE ../host/config/packages/hotspot_throttling.c)
target_link_libraries(throttling PRIVATE m)
add_dependencies(test_tuning_libraries nameless throttling)
add_dependencies(short_tests program anax-emulated)
target_compile_definitions(test_tuning_libraries PRIVATE LIBRARIES="${CMAKE_CURRENT_BINARY_DIR}")

file(GLOB examples CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/examples/*.c")
foreach(example IN LISTS examples)
    get_filename_component(name "${example}" NAME_WE)
    add_executable(example_${name} "${example}")
    target_link_libraries(example_${name} PRIVATE anax)
    add_anax_test(examples/${name} example_${name})
    add_dependencies(short_tests example_${name})
endforeach()

add_anax_test(examples/fixed_delay_flows example_fixed_delay h=2 traffic=datacenter flow_sizes=web)

if(NOT ANAX_SANITIZE)
    add_anax_test(cuda/architecture "${CMAKE_CURRENT_SOURCE_DIR}/cuda/architecture.sh"
        "${CMAKE_COMMAND}")
    add_anax_test(install/package "${CMAKE_CURRENT_SOURCE_DIR}/install/check.sh"
        "${CMAKE_COMMAND}" "${CMAKE_C_COMPILER}" "${PROJECT_BINARY_DIR}" ${CMAKE_INSTALL_LIBDIR})
    add_anax_test(slurm/cluster "${CMAKE_CURRENT_SOURCE_DIR}/slurm/check.sh"
        $<TARGET_FILE:program> $<TARGET_FILE:anax-emulated>)
    add_anax_test(modules/examples "${CMAKE_CURRENT_SOURCE_DIR}/modules/check.sh"
        "${CMAKE_COMMAND}" "${CMAKE_C_COMPILER}")
    add_anax_test(user/modules "${CMAKE_CURRENT_SOURCE_DIR}/user/check.sh" $<TARGET_FILE:program>
        $<TARGET_FILE:anax-emulated> "${CMAKE_C_COMPILER}" "$<$<BOOL:${with_cuda}>:${CMAKE_CUDA_COMPILER}>")
    add_anax_test(python/package env "ANAX_BUILD_DIR=${PROJECT_BINARY_DIR}"
        "${CMAKE_CURRENT_SOURCE_DIR}/python/check.sh")
    add_anax_test(nightly/regenerate "${CMAKE_CURRENT_SOURCE_DIR}/nightly/check.sh"
        $<TARGET_FILE:program>)
endif()

if(with_cuda)
    # The PTX is what the product's own compilation leaves behind. Of nvcc's two spellings for
    # that, ccache knows --save-temps, and so does not skip the compilation.
    set(temporaries "${PROJECT_BINARY_DIR}/nvcc/${cuda_arch}")
    file(MAKE_DIRECTORY "${temporaries}")
    target_compile_options(gpu PRIVATE
        "$<$<COMPILE_LANGUAGE:CUDA>:--save-temps;--keep-dir=${temporaries}>")
    add_custom_command(OUTPUT "${ptx}" DEPENDS gpu $<TARGET_OBJECTS:gpu> VERBATIM
        COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${temporaries}" "-DCOPY=${ptx}"
                -P "${PROJECT_SOURCE_DIR}/cmake/choose_ptx.cmake")
    add_custom_target(ptx ALL DEPENDS "${ptx}")
    add_dependencies(test_ptx_kernels ptx)
    add_dependencies(test_executors_gpu_variants ptx)

    if(CMAKE_CUDA_HOST_COMPILER)
        set_property(TEST executors/check executors/gpu_variants APPEND PROPERTY
            ENVIRONMENT "NVCC_APPEND_FLAGS=-ccbin ${CMAKE_CUDA_HOST_COMPILER}")
    endif()

    # For profiles by source line, on request.
    add_custom_target(ptx_with_lines VERBATIM
        COMMAND ${nvcc_command} ${nvcc_flags} -DNDEBUG "-I${PROJECT_SOURCE_DIR}"
                "-I${PROJECT_SOURCE_DIR}/include" "-I${generated_include_dir}" -arch=sm_90 -lineinfo -ptx
                "${cuda_kernels_source}" -o "${PROJECT_BINARY_DIR}/kernels.lines.ptx")

    list(JOIN nvcc_command "$<SEMICOLON>" nvcc)
    # Assembling takes minutes, so a build for the right architecture keeps its own report.
    if(cuda_arch STREQUAL "sm_90")
        set(report "${temporaries}/ptxas.txt")
        set(launcher "${PROJECT_SOURCE_DIR}/cmake/keep_ptxas_report.sh" "${report}" ${CMAKE_CUDA_COMPILER_LAUNCHER})
        set_target_properties(gpu PROPERTIES CUDA_COMPILER_LAUNCHER "${launcher}")
    endif()
    add_anax_test(cuda/resources "${CMAKE_COMMAND}" "-DNVCC=${nvcc}" "-DPTX=${ptx}" "-DREPORT=${report}"
        -P "${PROJECT_SOURCE_DIR}/cmake/check_kernel_resources.cmake")
endif()
