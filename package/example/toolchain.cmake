# Name the core in CMAKE_C_FLAGS, as in -DCMAKE_C_FLAGS="-mthumb -mcpu=cortex-m3".
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
