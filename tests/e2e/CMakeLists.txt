# Each *_test.py is one CTest test of the built binary. A line "# CTest labels: ..." in it may give:
#   converted  it reads what convert_corpus.py wrote, so that runs first
#   recheck    it spends its time on checking output, not in the binary; sanitizer runs leave it out
#   long       it takes too long for tools/test --quick
#   threads    it runs under ThreadSanitizer too
#   mutation   it damages files at random; coverage leaves it out

# The first python3 on PATH is often pyenv's or conda's, which does not see apt's modules.
foreach(python /usr/bin/python3 python3)
  execute_process(COMMAND ${python} -c "import jsonschema, numpy, PIL"
    RESULT_VARIABLE status ERROR_QUIET)
  set(e2e_python ${python})
  if(status EQUAL 0)
    break()
  endif()
endforeach()

function(add_python_test name)
  add_test(NAME e2e.${name} COMMAND ${e2e_python} -B run.py ${name}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(e2e.${name} PROPERTIES
    ENVIRONMENT "BSP_TO_GLB_BINARY=$<TARGET_FILE:bsp-to-glb>" SKIP_RETURN_CODE 77 LABELS "e2e;${ARGN}")
endfunction()

add_python_test(convert_corpus)
set_tests_properties(e2e.convert_corpus PROPERTIES FIXTURES_SETUP converted)

file(GLOB test_files CONFIGURE_DEPENDS *_test.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${test_files})
foreach(file ${test_files})
  get_filename_component(name "${file}" NAME_WE)
  file(STRINGS "${file}" line REGEX "^# CTest labels: ")
  string(REPLACE "# CTest labels: " "" labels "${line}")
  separate_arguments(labels)
  add_python_test(${name} ${labels})
  if(converted IN_LIST labels)
    set_tests_properties(e2e.${name} PROPERTIES FIXTURES_REQUIRED converted)
  endif()
endforeach()
