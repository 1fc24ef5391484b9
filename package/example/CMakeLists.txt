# A whole firmware that takes Idem from outside. Copy this folder to start a project of your own.
cmake_minimum_required(VERSION 3.16)
project(example LANGUAGES C)

if(IDEM_REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(idem GIT_REPOSITORY "${IDEM_REPOSITORY}" GIT_TAG main)
    FetchContent_MakeAvailable(idem)
else()
    find_package(idem 0.1 REQUIRED)
endif()

add_executable(example.elf main.c)
target_link_libraries(example.elf PRIVATE idem::idem)
target_link_options(example.elf PRIVATE
    -nostartfiles --specs=nano.specs -Wl,--gc-sections "-T${CMAKE_CURRENT_SOURCE_DIR}/mps2.ld")
idem_freeze(example.elf scripts)
