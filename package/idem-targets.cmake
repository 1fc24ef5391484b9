# What a CMake project gets from Idem, installed or fetched: the target idem::idem, and idem_freeze().

function(idem_define_target prefix profile)
    if(TARGET idem::idem)
        return()
    endif()
    add_library(idem::idem STATIC IMPORTED GLOBAL)
    set_target_properties(idem::idem PROPERTIES
        IMPORTED_LOCATION "${prefix}/lib/libidem.a"
        INTERFACE_INCLUDE_DIRECTORIES "${prefix}/include"
        INTERFACE_LINK_LIBRARIES m
        IDEM_FREEZER "${prefix}/bin/idem-freeze"
        IDEM_PROFILE ${profile})
endfunction()

# idem_freeze(<target> <folder> [NAME <symbol>])
# Freezes the folder into the target, as `const idem_frozen <symbol>`; frozen_application by default.
function(idem_freeze target folder)
    cmake_parse_arguments(PARSE_ARGV 2 option "" NAME "")
    if(NOT option_NAME)
        set(option_NAME frozen_application)
    endif()
    get_target_property(freezer idem::idem IDEM_FREEZER)
    get_target_property(profile idem::idem IDEM_PROFILE)
    get_filename_component(folder "${folder}" ABSOLUTE)
    set(step ${target}_${option_NAME})
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${step}.c")

    # It runs on every build, and leaves its output alone if that would not change.
    add_custom_target(${step}
        COMMAND "${freezer}" --profile=${profile} --name=${option_NAME} -- "${folder}" "${output}"
        BYPRODUCTS "${output}" VERBATIM)
    if(TARGET idem_build)
        add_dependencies(${step} idem_build)
    endif()
    add_dependencies(${target} ${step})
    target_sources(${target} PRIVATE "${output}")
endfunction()
