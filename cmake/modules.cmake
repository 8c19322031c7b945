# Reads the list of modules and what each file declares, and writes two headers:
#   generated/module_list.h  their numbers, their keys' and columns' fields, and who declares what
#   generated/modules.h      their code
# A module's name is its file's, and other files of its folder may hold its declarations. See docs/architecture.md.

set(module_list "${PROJECT_SOURCE_DIR}/kernels/router/modules.txt")
set(generated_include_dir "${PROJECT_BINARY_DIR}/include")
include_directories("${generated_include_dir}")

# Each EACH_word( or name##_word in these files stands for a hook or a declaration that a module may have.
set(callers kernels/router/hooks.h kernels/router/switch_hooks.h kernels/router/host_hooks.c kernels/routing/in_transit.h
    kernels/congestion/limiters.h host/config/modules.c host/config/routings.c host/config/module_keys.h
    host/config/module_rules.c host/config/module_warnings.c host/tables/result_warnings.c
    host/campaign/observation_lines.c host/engine/load_bound.c host/engine/link_loads.c)

function(read_watched path variable)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
    file(READ "${path}" text)
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(read_folder folder variable)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${folder}/*.h")
    foreach(header IN LISTS headers)
        read_watched("${header}" text)
        string(APPEND all "${text}")
    endforeach()
    set(${variable} "${all}" PARENT_SCOPE)
endfunction()

# The first group of every match.
function(find_all pattern text variable)
    string(REGEX MATCHALL "${pattern}" matches "${text}")
    list(TRANSFORM matches REPLACE "${pattern}" "\\1")
    set(${variable} ${matches} PARENT_SCOPE)
endfunction()

function(write_if_changed name origin text)
    file(RELATIVE_PATH origin "${PROJECT_SOURCE_DIR}" "${origin}")
    file(WRITE "${PROJECT_BINARY_DIR}/CMakeFiles/${name}"
        "// Generated from ${origin}.\n#pragma once\n${text}")
    configure_file("${PROJECT_BINARY_DIR}/CMakeFiles/${name}"
        "${generated_include_dir}/generated/${name}" COPYONLY)
endfunction()

function(generate_modules)
    foreach(caller IN LISTS callers)
        read_watched("${PROJECT_SOURCE_DIR}/${caller}" text)
        find_all("EACH_([A-Za-z_]+)\\(" "${text}" used)
        find_all("name##_([A-Za-z_]+)" "${text}" required)
        list(APPEND known ${used} ${required})
    endforeach()
    list(APPEND known COLUMNS)
    list(REMOVE_DUPLICATES known)

    read_watched("${module_list}" text)
    file(STRINGS "${module_list}" rows REGEX "^[^#]")
    set(gap "[ \n\\\\]*")
    foreach(row IN LISTS rows)
        if(row MATCHES "^\\[([a-z]+)\\]")
            string(TOUPPER "${CMAKE_MATCH_1}" section)
            list(APPEND sections ${section})
            continue()
        elseif(NOT row MATCHES "^([a-z0-9_/]*/([a-z0-9_]+)\\.h) *([^ ]*) *$")
            message(FATAL_ERROR "${module_list}: \"${row}\" is not FOLDER/NAME.h and perhaps a word.")
        endif()
        set(path "kernels/${CMAKE_MATCH_1}")
        set(name "${CMAKE_MATCH_2}")
        set(word "${CMAKE_MATCH_3}")
        string(APPEND numbers "    MODULE_${name},\n")
        string(APPEND ${section}_mask " | MODULE_BIT(${name})")
        if(word STREQUAL "")
            string(APPEND part_code "#include \"${path}\"\n")
        else()
            string(APPEND choice_code "#include \"${path}\"\n")
            string(TOUPPER "${section}_${name}" constant)
            string(APPEND ${section}_constants "${constant}, ")
            string(APPEND ${section}_choices " X(${name}, \"${word}\")")
        endif()

        read_watched("${PROJECT_SOURCE_DIR}/${path}" text)
        find_all("[( ]KEY\\(${gap}([a-z0-9_]+),${gap}(WHEN|ALWAYS)" "${text}" keys)
        find_all("[( ]COLUMN\\(${gap}([a-z0-9_]+)," "${text}" columns)
        foreach(key IN LISTS keys)
            string(APPEND ${section}_keys " int64_t ${key};")
        endforeach()
        foreach(column IN LISTS columns)
            string(APPEND column_fields " double ${column};")
        endforeach()
        get_filename_component(folder "${PROJECT_SOURCE_DIR}/${path}" DIRECTORY)
        read_folder("${folder}" text)
        find_all("[ \n*]${name}_(on_[a-z_]+|[A-Z][A-Za-z_]+)" "${text}" declared)
        list(REMOVE_DUPLICATES declared)
        foreach(each IN LISTS declared)
            if(NOT each IN_LIST known)
                string(REPLACE ";" ", " known "${known}")
                message(FATAL_ERROR "${path}: nothing uses ${name}_${each}. A module may have: ${known}.")
            endif()
            string(APPEND with_${each} " X(${name}, ${name}_${each}, __VA_ARGS__)")
            if(each STREQUAL "COLUMNS")
                string(APPEND ${section}_columns " ${name}_COLUMNS(X)")
            endif()
        endforeach()
    endforeach()

    set(list "enum {\n${numbers}    MODULE_COUNT\n};\n#define MODULE_COLUMN_FIELDS${column_fields}\n")
    foreach(section IN LISTS sections)
        string(APPEND list "\nenum { ${${section}_constants}${section}_COUNT };\n"
            "#define ${section}_MODULES (0${${section}_mask})\n"
            "#define ${section}_CHOICE_ROWS(X)${${section}_choices}\n"
            "#define ${section}_KEY_FIELDS${${section}_keys}\n"
            "#define ${section}_COLUMN_ROWS(X)${${section}_columns}\n")
    endforeach()
    foreach(each IN LISTS known)
        string(APPEND list "\n#define EACH_${each}(X, ...)${with_${each}}")
    endforeach()
    write_if_changed(module_list.h "${module_list}" "${list}\n")
    # Parts come last, so that one may call hooks of the choices that it serves.
    write_if_changed(modules.h "${module_list}" "${choice_code}${part_code}")
endfunction()
generate_modules()
