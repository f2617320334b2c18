add_executable(make-large-map main.cpp)
target_link_libraries(make-large-map PRIVATE builders)
