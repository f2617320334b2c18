file(GLOB demo_sources CONFIGURE_DEPENDS *.cpp)
add_executable(make-demo-map ${demo_sources})
target_link_libraries(make-demo-map PRIVATE geometry builders)

# After changing the tool or the builders, run: build/release/make-demo-map fixtures/demo.bsp
add_test(NAME "fixtures/demo.bsp is what make-demo-map makes"
  COMMAND sh -c "\"$0\" \"$1\" && cmp \"$1\" \"$2\"" $<TARGET_FILE:make-demo-map>
          "${CMAKE_CURRENT_BINARY_DIR}/demo.bsp" "${PROJECT_SOURCE_DIR}/fixtures/demo.bsp")
