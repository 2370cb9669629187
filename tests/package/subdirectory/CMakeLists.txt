cmake_minimum_required(VERSION 3.24)
project(host LANGUAGES CXX)

add_subdirectory(../../.. schedscope EXCLUDE_FROM_ALL)
if(TARGET unit_tests)
  message(FATAL_ERROR "A host project must not get schedscope's tests")
endif()

# Compiled and not linked, which would build the core a second time.
add_library(place_pods OBJECT ../../../examples/native/place_pods.cpp)
set_target_properties(place_pods PROPERTIES OPTIMIZE_DEPENDENCIES ON)
target_link_libraries(place_pods PRIVATE schedscope::core)
