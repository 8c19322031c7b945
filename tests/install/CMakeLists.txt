# A user's project. check.sh copies it, with the examples, outside the checkout.
cmake_minimum_required(VERSION 3.16...3.31)
project(examples LANGUAGES C)

find_package(anax REQUIRED)

file(GLOB examples *.c)
foreach(example IN LISTS examples)
    get_filename_component(name "${example}" NAME_WE)
    add_executable(${name} "${example}")
    target_link_libraries(${name} PRIVATE anax::anax)
endforeach()
