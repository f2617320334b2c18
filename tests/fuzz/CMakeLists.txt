# Optimised and not instrumented in any preset: it reads every output of thousands of runs.
add_library(invariants STATIC invariants.cpp)
target_include_directories(invariants PUBLIC ..)
target_link_libraries(invariants PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(invariants PRIVATE -O1 -fno-sanitize=all)
add_executable(check-output check_output_main.cpp)
target_link_libraries(check-output PRIVATE invariants)

file(GLOB target_sources CONFIGURE_DEPENDS targets/*_target.cpp)
add_library(fuzz-targets OBJECT conversion.cpp target.cpp ${target_sources})
target_link_libraries(fuzz-targets PUBLIC cli builders invariants)

add_executable(shake shake_main.cpp)
target_link_libraries(shake PRIVATE fuzz-targets)
add_executable(make-seeds make_seeds_main.cpp)
target_link_libraries(make-seeds PRIVATE builders)

# An object in every preset, so that it is compiled and linted without Clang.
add_library(libfuzzer-main OBJECT libfuzzer_main.cpp)
target_link_libraries(libfuzzer-main PRIVATE fuzz-targets)
if(BSP_TO_GLB_FUZZ)
  add_executable(fuzz)
  target_link_libraries(fuzz PRIVATE libfuzzer-main fuzz-targets)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
  foreach(source ${target_sources})
    string(REGEX REPLACE ".*/(.*)_target.cpp" "fuzz-\\1" link "${source}")
    file(CREATE_LINK fuzz "${PROJECT_BINARY_DIR}/${link}" SYMBOLIC)
  endforeach()
endif()
