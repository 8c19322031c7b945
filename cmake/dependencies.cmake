# The libraries that every build needs. Archives are preferred, so that the results can be copied
# to a compute node that has none of them.

find_package(OpenMP REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h)
find_library(CSV_LIBRARY NAMES libcsv.a csv)
find_path(INIH_INCLUDE_DIR ini.h)
find_library(INIH_LIBRARY NAMES libinih.a inih)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h)

include_directories(SYSTEM "${CSV_INCLUDE_DIR}" "${INIH_INCLUDE_DIR}" "${RANDOM123_INCLUDE_DIR}")
add_compile_options("$<$<COMPILE_LANGUAGE:C>:${OpenMP_C_FLAGS}>")
set(common_libraries "${CSV_LIBRARY}" "${INIH_LIBRARY}" m)
