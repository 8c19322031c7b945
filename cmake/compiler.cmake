# Flags that every target gets.

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

include_directories("${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include")
add_compile_definitions(_GNU_SOURCE ANAX_VERSION="${PROJECT_VERSION}")

# Without -fno-semantic-interposition, position-independent code inlines no extern function.
# Fused multiply-adds would let the last digit of a printed result depend on the processor.
# Modules keep their settings in arrays of bytes, and write them as their own types.
set(c_flags -Wall -Wextra -Wconversion -fno-semantic-interposition -ffp-contract=off
    -fno-strict-aliasing)
if(ANAX_WERROR)
    list(APPEND c_flags -Werror)
endif()

if(ANAX_SANITIZE STREQUAL "address")
    set(sanitizer_flags -fsanitize=address,undefined -fno-sanitize-recover=all)
    # Instrumented code compiles three times as fast with -Og as with -O1, and only the CPU's hot
    # loop runs long enough to repay the difference.
    list(APPEND c_flags -Og)
    set(sanitized_hot_loop_flags -O1 $<$<C_COMPILER_ID:GNU>:-fno-inline-functions-called-once>)
    # A position-independent program would relocate the checks' descriptions at every start.
    add_link_options($<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-no-pie>)
elseif(ANAX_SANITIZE STREQUAL "thread")
    set(sanitizer_flags -fsanitize=thread)
    list(APPEND c_flags -O1)
elseif(ANAX_SANITIZE)
    message(FATAL_ERROR "ANAX_SANITIZE is '${ANAX_SANITIZE}'; it takes address or thread.")
endif()
if(ANAX_SANITIZE)
    list(APPEND c_flags ${sanitizer_flags} -g1 -fno-omit-frame-pointer -UNDEBUG)
    add_link_options(${sanitizer_flags})
else()
    # For the copies of the model whose speed matters little. It compiles a third faster than -O3.
    set(cold_code_flags $<$<CONFIG:Release>:-O2>)
endif()

add_compile_options("$<$<COMPILE_LANGUAGE:C>:${c_flags}>")

# CMake adds libstdc++ to whatever holds CUDA code, used or not.
add_link_options(-Wl,--as-needed)

# The verdict on a kernel's first use is kept under this hash.
add_link_options(-Wl,--build-id)
