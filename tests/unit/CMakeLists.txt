add_library(test_rig STATIC support/main.cpp support/rig.cpp)
target_include_directories(test_rig PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_rig PUBLIC schedscope::core Catch2::Catch2)

# As in the core, each folder is one translation unit.
file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()
set_source_files_properties(devices/cel_test.cpp model/catalogue_cases_test.cpp PROPERTIES
  COMPILE_DEFINITIONS SCHEDSCOPE_RECORDINGS="${PROJECT_SOURCE_DIR}/tests/recordings")
set_source_files_properties(sim/fuzz_cases_test.cpp PROPERTIES
  COMPILE_DEFINITIONS SCHEDSCOPE_FUZZ_CASES="${PROJECT_SOURCE_DIR}/tests/fuzz/cases")
add_executable(unit_tests ${sources})
set_target_properties(unit_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_link_libraries(unit_tests PRIVATE test_rig fuzz_targets simulation)
# Optimising test code takes far longer than running it.
target_compile_options(test_rig PUBLIC -O0)
if(EMSCRIPTEN)
  set_target_properties(unit_tests PROPERTIES SUFFIX ".cjs")
  target_link_options(unit_tests PRIVATE
    -O1 -sEXIT_RUNTIME -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB)
endif()
add_test(NAME unit_tests COMMAND unit_tests)

# Reads one request a line and prints each reply, so that scripts can drive a native build.
if(NOT EMSCRIPTEN)
  add_executable(engine_pipe support/engine_pipe.cpp)
  target_link_libraries(engine_pipe PRIVATE schedscope::core)
endif()
