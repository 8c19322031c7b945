# Compiles the schema of Chakra's files, and sets schema_sources. It happens while configuring, so
# that the lint finds the header in a tree that has not been built.

set(schema "${PROJECT_SOURCE_DIR}/host/formats/traces/chakra/chakra.proto")
set(schema_dir "${PROJECT_BINARY_DIR}/schemas")
set(schema_sources "${schema_dir}/generated/chakra.pb-c.c")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${schema}")
if("${schema}" IS_NEWER_THAN "${schema_sources}")
    file(MAKE_DIRECTORY "${schema_dir}/generated")
    execute_process(COMMAND "${PROTOC_C}" "--c_out=${schema_dir}/generated" chakra.proto
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/host/formats/traces/chakra"
        RESULT_VARIABLE failure ERROR_VARIABLE complaint)
    if(failure)
        message(FATAL_ERROR "${PROTOC_C} could not compile ${schema}: ${failure}\n${complaint}")
    endif()
endif()
include_directories(SYSTEM "${schema_dir}")
