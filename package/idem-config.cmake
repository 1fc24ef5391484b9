# find_package(idem) for an installed Idem, wherever it has been moved.
include("${CMAKE_CURRENT_LIST_DIR}/idem-targets.cmake")
get_filename_component(idem_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
idem_define_target("${idem_PREFIX}" @PROFILE@)
