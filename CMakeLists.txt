cmake_minimum_required(VERSION 3.24)
project(schedscope VERSION 0.1.0 LANGUAGES CXX)

option(SCHEDSCOPE_TESTS "Build the Catch2 tests" ${PROJECT_IS_TOP_LEVEL})
option(SCHEDSCOPE_SMALL "Build the embed's engine, tuned for size" OFF)
option(SCHEDSCOPE_LTO "Optimise WebAssembly at link time" ON)
option(SCHEDSCOPE_PCH "Precompile the headers of the libraries" OFF)
option(SCHEDSCOPE_INSTALL "Install the core as a CMake package" ${PROJECT_IS_TOP_LEVEL})
option(SCHEDSCOPE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
set(SCHEDSCOPE_NO_SANITIZE "" CACHE STRING "Checks of the sanitizers to leave out, with commas")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused arithmetic would round scores differently from Go's, and from one platform to the next.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
if(EMSCRIPTEN)
  add_compile_options(-fwasm-exceptions -fno-threadsafe-statics)
  add_link_options(-fwasm-exceptions -Wno-version-check)
  if(SCHEDSCOPE_LTO)
    add_compile_options(-flto)
    add_link_options(-flto)
  endif()
  if(SCHEDSCOPE_SMALL)
    add_compile_options(-Oz -fno-rtti -fno-c++-static-destructors)
    add_compile_definitions(NDEBUG SCHEDSCOPE_SMALL EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
    add_link_options(-Oz -fno-rtti -sMALLOC=emmalloc)
  else()
    add_compile_options(-msimd128)
  endif()
endif()
if(SCHEDSCOPE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  if(SCHEDSCOPE_NO_SANITIZE)
    add_compile_options(-fno-sanitize=${SCHEDSCOPE_NO_SANITIZE})
  endif()
  # With a call for each of ASan's checks, GCC compiles in two thirds of the time.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=asan-instrumentation-with-call-threshold=0>)
  # Under the sanitizers, GCC raises this falsely all over its own standard library.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endif()

if(SCHEDSCOPE_PCH)
  set(SCHEDSCOPE_LIBRARY_HEADERS
    <algorithm> <array> <functional> <map> <memory> <optional> <ranges> <set> <span> <string>
    <unordered_map> <unordered_set> <variant> <vector> <nlohmann/json.hpp>)
  # With a time in it, a precompiled header would never be the same twice for ccache.
  add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

# An installed copy of each library is used if there is one.
include(FetchContent)
FetchContent_Declare(nlohmann_json
  GIT_REPOSITORY https://github.com/nlohmann/json.git GIT_TAG v3.12.0 GIT_SHALLOW ON
  FIND_PACKAGE_ARGS 3.11)
if(SCHEDSCOPE_INSTALL)
  set(JSON_Install ON) # A fetched copy is installed beside the core, whose headers need it.
endif()
FetchContent_MakeAvailable(nlohmann_json)

add_subdirectory(core)
if(EMSCRIPTEN)
  add_subdirectory(wasm)
endif()
if(SCHEDSCOPE_TESTS)
  FetchContent_Declare(Catch2
    GIT_REPOSITORY https://github.com/catchorg/Catch2.git GIT_TAG v2.13.9 GIT_SHALLOW ON
    FIND_PACKAGE_ARGS 2.13)
  FetchContent_MakeAvailable(Catch2)
  enable_testing()
  add_subdirectory(tests/fuzz)
  add_subdirectory(tests/simulation)
  add_subdirectory(tests/unit)
  if(SCHEDSCOPE_INSTALL AND NOT EMSCRIPTEN)
    add_subdirectory(tests/package)
  endif()
endif()
