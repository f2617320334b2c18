# One library for each part. A part links, and includes, only the parts above it.
function(add_part name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${name}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources} core/error.cpp)
  target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}/include")
  target_link_libraries(${name} ${ARGN})
endfunction()

add_part(core
  PUBLIC system::fmt glm::glm Threads::Threads
  PRIVATE BZip2::BZip2 LibLZMA::LibLZMA nlohmann_json::nlohmann_json OpenSSL::Crypto
          system::deflate system::stb system::zstd)
add_part(formats PUBLIC core)
add_part(assets PUBLIC formats PRIVATE nlohmann_json::nlohmann_json)
add_part(output PUBLIC assets)
