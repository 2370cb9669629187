add_library(test_rig STATIC support/main.cpp support/rig.cpp)
target_include_directories(test_rig PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_rig PUBLIC schedscope::core Catch2::Catch2)

# As in the core, each folder is one translation unit.
file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  cmake_path(GET source STEM name)
  list(APPEND tags_of_${folder} "[#${name}]~[slow]")
  list(APPEND folders ${folder})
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
if(SCHEDSCOPE_PCH)
  target_precompile_headers(unit_tests PRIVATE ${SCHEDSCOPE_LIBRARY_HEADERS} <catch2/catch.hpp>)
endif()
if(EMSCRIPTEN)
  set_target_properties(unit_tests PROPERTIES SUFFIX ".cjs")
  # The core was optimised as it was compiled, and the tests need no second round at link time.
  target_link_options(unit_tests PRIVATE
    -O1 -Wl,--lto-O0,--lto-CGO1 -sEXIT_RUNTIME -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB)
endif()
# Each folder is also a test of its own, so that CTest can run them side by side.
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  list(JOIN tags_of_${folder} "," tags)
  add_test(NAME unit_${folder} COMMAND unit_tests --filenames-as-tags --warn NoTests ${tags})
endforeach()
add_test(NAME unit_slow COMMAND unit_tests --warn NoTests [slow])
set_tests_properties(unit_slow PROPERTIES LABELS slow COST 200) # The longest, so it starts first.

# Reads one request a line and prints each reply, so that scripts can drive a native build.
if(NOT EMSCRIPTEN)
  add_executable(engine_pipe support/engine_pipe.cpp)
  target_link_libraries(engine_pipe PRIVATE schedscope::core)
  find_program(NODE_PROGRAM node)
  add_test(NAME recordings COMMAND ${NODE_PROGRAM} --test-reporter=spec
    ${PROJECT_SOURCE_DIR}/tests/recordings/replay.test.mjs $<TARGET_FILE:engine_pipe>)
  set_tests_properties(recordings PROPERTIES COST 100) # Among the longest, so it starts first.
  if(NOT NODE_PROGRAM)
    set_tests_properties(recordings PROPERTIES DISABLED ON) # CTest lists it as not run.
  endif()
endif()
