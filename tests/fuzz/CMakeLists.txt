# Every build compiles the targets, and the unit tests run them on the inputs in `cases`.
add_library(fuzz_targets STATIC text_targets.cpp json_targets.cpp)
add_library(fuzz_driver OBJECT libfuzzer.cpp json_mutator.cpp)
set_target_properties(fuzz_targets fuzz_driver PROPERTIES UNITY_BUILD ON)
target_include_directories(fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzz_targets PUBLIC schedscope::core)
target_link_libraries(fuzz_driver PUBLIC fuzz_targets)

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  # The mutator is not under test: it would only be slow, and pass for coverage.
  target_compile_options(fuzz_driver PRIVATE -fno-sanitize=all)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_driver)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  target_compile_options(fuzz_targets PRIVATE -O0)
  target_compile_options(fuzz_driver PRIVATE -O0)
endif()
