# Decides whether this build has CUDA (with_cuda) and sets nvcc up.

set(with_cuda OFF)
if(NOT ANAX_CUDA OR ANAX_SANITIZE)
    return()
endif()
find_program(CMAKE_CUDA_COMPILER nvcc PATHS /usr/local/cuda/bin)
if(NOT CMAKE_CUDA_COMPILER)
    return()
endif()

set(CMAKE_CUDA_ARCHITECTURES OFF)
enable_language(CUDA)
set(with_cuda ON)
find_library(CUDART_LIBRARY cudart_static HINTS ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES})
set(cuda_libraries "${CUDART_LIBRARY}" stdc++ dl rt pthread)
