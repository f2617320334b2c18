# Bundles src/player with esbuild, and makes the library `player`, which holds the result as text.
# `npm ci` in tools/ installs esbuild and three.js. Without them the text is empty.
set(packages "${PROJECT_SOURCE_DIR}/tools/node_modules")
set(bundle "${PROJECT_BINARY_DIR}/player/player.js")
set(embedded "${PROJECT_BINARY_DIR}/player/player_script.cpp")

file(GLOB esbuild CONFIGURE_DEPENDS "${packages}/esbuild/package.json")
find_program(NODE node)
if(esbuild AND NODE)
  file(GLOB_RECURSE player_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/player/*")
  set(bundler "${PROJECT_SOURCE_DIR}/tools/viewer/bundle-player.mjs")
  add_custom_command(OUTPUT "${bundle}"
    COMMAND "${NODE}" "${bundler}" "${bundle}"
    DEPENDS ${player_sources} "${bundler}" "${PROJECT_SOURCE_DIR}/tools/package-lock.json"
    COMMENT "Bundling the player" VERBATIM)
else()
  message(STATUS "This build cannot write .html pages. To add them, run `npm ci` in tools/.")
  set(bundle "${PROJECT_BINARY_DIR}/player/no_player.js")
  file(CONFIGURE OUTPUT "${bundle}" CONTENT "")
endif()

set(embedder "${PROJECT_SOURCE_DIR}/tools/cmake/embed_player.cmake")
add_custom_command(OUTPUT "${embedded}"
  COMMAND "${CMAKE_COMMAND}" "-DINPUT=${bundle}" "-DOUTPUT=${embedded}" -P "${embedder}"
  DEPENDS "${bundle}" "${embedder}"
  COMMENT "Embedding the player" VERBATIM)
add_library(player STATIC "${embedded}")
target_include_directories(player PRIVATE "${PROJECT_SOURCE_DIR}/include")
set_target_properties(player PROPERTIES UNITY_BUILD OFF)
