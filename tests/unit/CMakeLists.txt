# Reads one request a line and prints each reply, so that scripts can drive a native build.
if(NOT EMSCRIPTEN)
  add_executable(engine_pipe EXCLUDE_FROM_ALL support/engine_pipe.cpp)
  target_link_libraries(engine_pipe PRIVATE schedscope::core)
endif()
