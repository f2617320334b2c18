# One library for each part. A part links, and includes, only the parts above it.
function(add_part name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${name}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}/include")
  target_link_libraries(${name} ${ARGN})
endfunction()

add_part(core
  PUBLIC system::fmt glm::glm nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE BZip2::BZip2 LibLZMA::LibLZMA system::sha256 system::deflate system::vorbisenc system::zstd)
add_part(image PUBLIC core PRIVATE system::deflate system::jpeg system::stb system::webp)
add_part(formats PUBLIC image)
add_part(assets PUBLIC formats)
add_part(geometry PUBLIC core)
add_part(lighting PUBLIC geometry image)
add_part(level PUBLIC lighting formats)
add_part(game PUBLIC level)
add_part(importers PUBLIC assets game)
add_part(scene PUBLIC level system::meshoptimizer)
add_part(output PUBLIC importers scene player system::tinygltf)
add_part(convert PUBLIC output)
add_part(cli PUBLIC convert PRIVATE CLI11::CLI11)

# As in the names of release archives.
if(MSVC)
  set(target x86_64-pc-windows-msvc)
elseif(MINGW)
  set(target x86_64-pc-windows-gnu)
elseif(APPLE)
  set(target "${CMAKE_SYSTEM_PROCESSOR}-apple-darwin")
else()
  set(target "${CMAKE_SYSTEM_PROCESSOR}-unknown-linux-gnu")
endif()
set_property(SOURCE convert/build_info.cpp PROPERTY COMPILE_DEFINITIONS
  BSP_TO_GLB_VERSION="${PROJECT_VERSION}"
  BSP_TO_GLB_TARGET="${target}"
  BSP_TO_GLB_PROFILE="$<IF:$<CONFIG:Debug>,debug,release>"
  BSP_TO_GLB_SOURCE_COMMIT="${BSP_TO_GLB_SOURCE_COMMIT}")
# These libraries are slow to optimise, and their speed does not count.
set(library_users cli/flags.cpp output/gltf/gltf_text.cpp output/gltf/tinygltf_library.cpp)
set_property(SOURCE ${library_users} PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

set_property(SOURCE core/fmt_library.cpp core/hash.cpp core/platform_windows.cpp ${library_users}
  PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)  # they have macros or flags of their own

add_executable(bsp-to-glb cli/main.cpp)
target_link_libraries(bsp-to-glb PRIVATE cli)
if(MSVC)
  # setargv expands wildcards, as no Windows shell does.
  target_link_options(bsp-to-glb PRIVATE setargv.obj)
  target_sources(bsp-to-glb PRIVATE cli/windows.manifest)
elseif(MINGW)
  enable_language(RC)
  target_sources(bsp-to-glb PRIVATE cli/windows.rc)
  target_link_options(bsp-to-glb PRIVATE -static LINKER:--gc-sections,--no-insert-timestamp,--stack,8388608)
  # See widenPath in core/platform_windows.cpp.
  set(do_in _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
  target_link_options(bsp-to-glb PRIVATE LINKER:--wrap=${do_in},--defsym=__wrap_${do_in}=widenPath)
else()
  if(BSP_TO_GLB_STATIC AND NOT APPLE AND NOT meshoptimizer_IS_SHARED)
    target_link_options(bsp-to-glb PRIVATE -static LINKER:--gc-sections)
  endif()
  add_custom_command(TARGET bsp-to-glb POST_BUILD
    COMMAND "${CMAKE_COMMAND}" -E create_symlink bsp-to-glb "$<TARGET_FILE_DIR:bsp-to-glb>/decode-phy")
endif()
