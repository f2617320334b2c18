find_package(Catch2 REQUIRED)
include(Catch)

# Builders of maps and assets, shared by the tests and by the tool that makes the demo map.
file(GLOB builder_sources CONFIGURE_DEPENDS builders/*.cpp)
add_library(builders STATIC ${builder_sources})
target_include_directories(builders PUBLIC .)
target_link_libraries(builders PUBLIC core PRIVATE LibLZMA::LibLZMA system::deflate)
# GCC 12 sees overruns that are not there when it inlines a run of ByteWriter calls.
target_compile_options(builders PRIVATE
  -Wno-array-bounds -Wno-stringop-overflow -Wno-unknown-warning-option)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(unit-tests ${test_sources})
target_link_libraries(unit-tests PRIVATE
  cli builders Catch2::Catch2 BZip2::BZip2 nlohmann_json::nlohmann_json system::stb system::webp
  system::zstd)
target_compile_options(unit-tests PRIVATE -O0)
set_property(SOURCE support/main.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
catch_discover_tests(unit-tests WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" LABELS threads)

add_subdirectory(fuzz)
add_subdirectory(e2e)
