# For FetchContent and add_subdirectory: builds Idem with the compiler and flags of the project around it.
# The rules are those of make/package.mk, so this needs GNU make, Python 3 and a C compiler for this machine.
cmake_minimum_required(VERSION 3.16)
project(idem LANGUAGES C)

set(IDEM_PROFILE full CACHE STRING "full, small or tiny")
set(IDEM_LIBRARY packed CACHE STRING "packed or frozen")
set(IDEM_WITHOUT "" CACHE STRING "Modules to leave out")
set(IDEM_C_FLAGS "" CACHE STRING "Flags for Idem besides CMAKE_C_FLAGS and add_compile_options()")
find_program(IDEM_MAKE NAMES gmake make NO_CMAKE_FIND_ROOT_PATH)
if(NOT IDEM_MAKE)
    message(FATAL_ERROR "Building Idem needs GNU make")
endif()

# make works in a copy, so that it writes nothing here and never sees a path that may have a space in it.
set(tree "${CMAKE_CURRENT_BINARY_DIR}/tree")
file(REMOVE_RECURSE "${tree}/runtime")
file(COPY firmware make package runtime tools DESTINATION "${tree}")
set(stage "${tree}/build/package/custom-soft-${IDEM_PROFILE}/stage")
file(MAKE_DIRECTORY "${stage}/include")

# Options with a generator expression may be meant for another language, and cannot be judged here.
get_directory_property(options COMPILE_OPTIONS)
list(FILTER options EXCLUDE REGEX "\\$<|>$|^-W|^-std=|^-pedantic")
list(TRANSFORM options REPLACE "^SHELL:" "")
string(REPLACE ";" " " flags "${CMAKE_C_FLAGS};${options};${IDEM_C_FLAGS}")
string(REPLACE ";" " " without "${IDEM_WITHOUT}")
cmake_host_system_information(RESULT jobs QUERY NUMBER_OF_LOGICAL_CORES)

add_custom_target(idem_build ALL
    COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS --unset=FROZEN
        "${IDEM_MAKE}" --no-print-directory -j${jobs} -f make/package.mk CPU=custom FLOAT=soft
        PROFILE=${IDEM_PROFILE} LIBRARY=${IDEM_LIBRARY} "WITHOUT=${without}"
        "TARGET_CC=\"${CMAKE_C_COMPILER}\""
        "TARGET_AR=\"${CMAKE_AR}\"" "TARGET_FLAGS=${flags}"
    WORKING_DIRECTORY "${tree}"
    BYPRODUCTS "${stage}/lib/libidem.a" VERBATIM)

include(package/idem-targets.cmake)
idem_define_target("${stage}" ${IDEM_PROFILE})
add_dependencies(idem::idem idem_build)
