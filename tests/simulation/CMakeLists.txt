add_library(simulation STATIC
  author.cpp books.cpp grammar.cpp groups.cpp known_misses.cpp second_opinion.cpp simulation.cpp wake_ups.cpp)
set_target_properties(simulation PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(simulation PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(simulation PUBLIC schedscope::core)
# For the few seeds of the unit tests, optimising would take longer than it saves.
if(EMSCRIPTEN OR SCHEDSCOPE_SANITIZE)
  target_compile_options(simulation PRIVATE -O0)
endif()

add_executable(simulate EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(simulate PRIVATE simulation)
