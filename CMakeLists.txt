cmake_minimum_required(VERSION 3.22)
project(bsp-to-glb VERSION 0.5.0 LANGUAGES CXX)

option(BSP_TO_GLB_TESTS "Build the tests and the fixture tools" OFF)
option(BSP_TO_GLB_STATIC "Link the converter statically" OFF)
option(BSP_TO_GLB_WERROR "Treat warnings as errors" OFF)
option(BSP_TO_GLB_FUZZ "Build the libFuzzer targets; needs Clang and the tests" OFF)
# Most of a source file's time goes on the same library headers, so files are compiled in batches.
# A name that is local to a file must therefore be unique in its namespace and target.
option(CMAKE_UNITY_BUILD "Compile sources in batches" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12 CACHE STRING "Larger is faster from cold, and slower after an edit")
set(BSP_TO_GLB_SOURCE_COMMIT "" CACHE STRING "The commit that --version-json reports")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set_property(CACHE CMAKE_BUILD_TYPE PROPERTY VALUE Release)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

find_program(CCACHE ccache)
if(CCACHE AND NOT MSVC AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # These let checkouts in different folders, and builds under different locales, share one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}"
      CCACHE_NOHASHDIR=1 CCACHE_SLOPPINESS=locale "${CCACHE}")
endif()

if(MSVC)
  # /fp:precise fuses no multiply-add on x64. C4068 is a pragma meant for GCC.
  add_compile_options(/W3 /wd4068 /permissive- /utf-8 /bigobj /fp:precise /Brepro
    $<$<BOOL:${BSP_TO_GLB_WERROR}>:/WX>)
  add_compile_definitions(NOMINMAX _CRT_SECURE_NO_WARNINGS)
  # A thread gets 1 MiB of stack by default; the limits on nesting were set with Linux's 8 MiB.
  add_link_options(/STACK:8388608 /Brepro)
  if(BSP_TO_GLB_STATIC)
    set(CMAKE_MSVC_RUNTIME_LIBRARY "MultiThreaded$<$<CONFIG:Debug>:Debug>")
  endif()
else()
  add_compile_options(
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
    # Designated initialisers leave members at their defaults on purpose.
    -Wno-missing-field-initializers
    # A fused multiply-add rounds differently, and output must not depend on the processor.
    -ffp-contract=off -fno-math-errno
    -ffunction-sections -fdata-sections
    $<$<BOOL:${BSP_TO_GLB_WERROR}>:-Werror>)
endif()

include(tools/cmake/packages.cmake)
include(tools/cmake/player.cmake)
add_subdirectory(src)
include(tools/cmake/install.cmake)

if(BSP_TO_GLB_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tools/demo_map)
  add_subdirectory(tools/large_map)
endif()
