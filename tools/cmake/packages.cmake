# Finds the system's packages. Nothing is vendored or downloaded.

if(BSP_TO_GLB_STATIC AND NOT APPLE)
  set(CMAKE_FIND_LIBRARY_SUFFIXES "${CMAKE_STATIC_LIBRARY_SUFFIX}")
  set(OPENSSL_USE_STATIC_LIBS ON)
endif()

find_package(Threads REQUIRED)
find_package(BZip2 REQUIRED)
find_package(LibLZMA REQUIRED)
if(BSP_TO_GLB_CROSS)
  # Their own configurations would bring in all of the host's headers.
  foreach(name CLI11 fmt glm nlohmann_json)
    add_library(${name}::${name} INTERFACE IMPORTED)
    target_include_directories(${name}::${name} INTERFACE "${CMAKE_FIND_ROOT_PATH}/include")
  endforeach()
  target_compile_definitions(LibLZMA::LibLZMA INTERFACE LZMA_API_STATIC)
  set(fmt_VERSION 9)
else()
  foreach(name CLI11 fmt glm nlohmann_json)
    find_package(${name} REQUIRED)
  endforeach()
endif()

add_library(system::sha256 INTERFACE IMPORTED)
if(WIN32)
  target_link_libraries(system::sha256 INTERFACE bcrypt)
else()
  find_package(OpenSSL REQUIRED COMPONENTS Crypto)
  target_link_libraries(system::sha256 INTERFACE OpenSSL::Crypto)
endif()

# For the packages that ship no CMake configuration on Debian.
function(import_library name header)
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name} REQUIRED)
  find_library(${name}_LIBRARY NAMES ${name} lib${name} ${name}static ${name}_static REQUIRED)
  add_library(system::${name} UNKNOWN IMPORTED)
  set_target_properties(system::${name} PROPERTIES
    IMPORTED_LOCATION "${${name}_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
endfunction()
import_library(deflate libdeflate.h)
import_library(jpeg jpeglib.h)
import_library(ogg ogg/ogg.h)
import_library(vorbis vorbis/codec.h)
import_library(vorbisenc vorbis/vorbisenc.h)
target_link_libraries(system::vorbis INTERFACE system::ogg)
target_link_libraries(system::vorbisenc INTERFACE system::vorbis)
import_library(webp webp/encode.h)
import_library(zstd zstd.h)

# From version 1.3 on, a static libwebp needs this part of itself beside it.
find_library(sharpyuv_LIBRARY NAMES sharpyuv libsharpyuv)
if(sharpyuv_LIBRARY)
  target_link_libraries(system::webp INTERFACE "${sharpyuv_LIBRARY}")
endif()

# Debian has only a shared meshoptimizer. For a static program, tools/setup.sh compiles Debian's
# source package into the user's cache folder.
if(BSP_TO_GLB_STATIC AND NOT APPLE AND NOT MSVC)
  find_library(meshoptimizer_STATIC_LIBRARY meshoptimizer
    PATHS "$ENV{XDG_CACHE_HOME}/bsp-to-glb" "$ENV{HOME}/.cache/bsp-to-glb")
  if(meshoptimizer_STATIC_LIBRARY)
    set(meshoptimizer_LIBRARY "${meshoptimizer_STATIC_LIBRARY}")
  else()
    message(WARNING "There is no static meshoptimizer, so the program will need shared libraries.")
    set(meshoptimizer_IS_SHARED ON)
    set(CMAKE_FIND_LIBRARY_SUFFIXES "${CMAKE_SHARED_LIBRARY_SUFFIX}")
    find_library(meshoptimizer_LIBRARY meshoptimizer REQUIRED)
    set(CMAKE_FIND_LIBRARY_SUFFIXES "${CMAKE_STATIC_LIBRARY_SUFFIX}")
  endif()
endif()
import_library(meshoptimizer meshoptimizer.h)

find_library(stb_LIBRARY stb)
if(stb_LIBRARY)
  import_library(stb stb_image_write.h)
else()
  # Debian compiles stb; vcpkg and most others ship only its headers.
  find_path(stb_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)
  file(CONFIGURE OUTPUT stb.cpp CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
]])
  add_library(stb STATIC "${PROJECT_BINARY_DIR}/stb.cpp")
  target_include_directories(stb SYSTEM PUBLIC "${stb_INCLUDE_DIR}")
  add_library(system::stb ALIAS stb)
endif()

# src/output/gltf/tinygltf_library.cpp compiles tinygltf, without its own use of files and images.
find_path(tinygltf_INCLUDE_DIR tiny_gltf.h REQUIRED)
add_library(system::tinygltf INTERFACE IMPORTED)
target_include_directories(system::tinygltf INTERFACE "${tinygltf_INCLUDE_DIR}")
target_compile_definitions(system::tinygltf INTERFACE
  TINYGLTF_NO_FS TINYGLTF_NO_EXTERNAL_IMAGE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)

# Debian has no static fmt, so src/core/fmt_library.cpp compiles it from its headers. Other
# versions than 9 and 10 need more than that file gives them, and are compiled into every user.
add_library(system::fmt INTERFACE IMPORTED)
get_target_property(fmt_includes fmt::fmt INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(system::fmt INTERFACE ${fmt_includes})
if(fmt_VERSION VERSION_LESS 9 OR fmt_VERSION VERSION_GREATER_EQUAL 11)
  target_compile_definitions(system::fmt INTERFACE FMT_HEADER_ONLY)
endif()
