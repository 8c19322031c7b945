# Prints what ptxas gives each kernel on sm_90, and fails on a spill, a stack frame or too many
# registers. Run as: cmake -DNVCC="nvcc;FLAGS..." -DPTX=FILE.ptx [-DREPORT=FILE] -P THIS_FILE

set(register_limit 168) # Launch bounds hold the leaner kernels to less.
set(general_kernel run_any_window) # It has every module, and may take all that a thread can have.
set(general_stack_limit 96) # Bytes. Even those registers are a few too few for it.

# PTX for a later architecture cannot be assembled for sm_90, and is judged on its own.
file(STRINGS "${PTX}" target REGEX "^\\.target sm_[0-9][0-9][0-9]" LIMIT_COUNT 1)
string(REGEX MATCH "sm_[0-9a-z]+" architecture "${target} sm_90")

if(REPORT)
    file(READ "${REPORT}" report)
else()
    # The general kernel takes minutes, so only a build that assembles it anyway judges it.
    file(STRINGS "${PTX}" entries REGEX "^(\\.visible )?\\.entry ")
    list(TRANSFORM entries REPLACE ".*entry ([A-Za-z0-9_]+).*" "\\1")
    list(FILTER entries EXCLUDE REGEX ${general_kernel})
    list(JOIN entries "," entries)
    execute_process(
        COMMAND ${NVCC} "${PTX}" -arch=${architecture} -cubin --resource-usage
                "--entries=${entries}" -o kernels.cubin
        RESULT_VARIABLE failure OUTPUT_VARIABLE report ERROR_VARIABLE report)
endif()
message("${report}")
if(failure)
    message(FATAL_ERROR "nvcc failed: ${failure}")
endif()

# Functions that were not inlined have a frame of their own, and no line for registers.
set(entry_pattern "Function properties for ([^\n]+)\n *([0-9]+) bytes stack frame, ")
string(APPEND entry_pattern "([0-9]+) bytes spill stores, ([0-9]+) bytes spill loads")
string(APPEND entry_pattern "(\n[^\n]*Used ([0-9]+) registers)?")
string(REGEX MATCHALL "${entry_pattern}" entries "${report}")

set(kernels_measured 0)
foreach(entry IN LISTS entries)
    string(REGEX MATCH "${entry_pattern}" entry "${entry}")
    set(name "${CMAKE_MATCH_1}")
    set(stack "${CMAKE_MATCH_2}")
    math(EXPR spills "${CMAKE_MATCH_3} + ${CMAKE_MATCH_4}")
    set(registers "${CMAKE_MATCH_6}")
    if((stack GREATER 0 OR spills GREATER 0)
       AND (stack GREATER general_stack_limit OR NOT name MATCHES ${general_kernel}))
        message(SEND_ERROR "${name} has a stack frame of ${stack} bytes and spills ${spills}.")
    endif()
    if(registers GREATER register_limit AND NOT name MATCHES ${general_kernel})
        message(SEND_ERROR "${name} uses ${registers} registers; the limit is ${register_limit}.")
    endif()
    if(registers GREATER 0)
        math(EXPR kernels_measured "${kernels_measured} + 1")
    endif()
endforeach()

string(REGEX MATCHALL "Compiling entry function" kernels "${report}")
list(LENGTH kernels kernel_count)
if(kernel_count EQUAL 0 OR NOT kernels_measured EQUAL kernel_count)
    message(FATAL_ERROR "Read the figures of ${kernels_measured} kernels out of ${kernel_count}.")
endif()
