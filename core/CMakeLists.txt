# One library for each folder, listed so that includes point only to earlier ones. Each is a single
# translation unit, which builds several times faster and lets the compiler inline across files.
set(SCHEDSCOPE_LAYERS
  base api cel cluster framework queue plugins plugins/volumes plugins/devices scheduler manifest release apiserver
  controllers external sim diagnose wire)

add_library(schedscope_headers INTERFACE)
target_include_directories(schedscope_headers INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_features(schedscope_headers INTERFACE cxx_std_20)
target_link_libraries(schedscope_headers INTERFACE nlohmann_json::nlohmann_json)

# Code that tidies up as an exception passes is a tenth of the small engine. Without it, a refusal
# leaks the locals of the functions that it leaves: a manifest's tree at most. Files that catch are
# compiled apart, and keep that code.
function(drop_unwinding target below)
  target_compile_options(${target} PRIVATE -fignore-exceptions)
  foreach(source IN LISTS ARGN)
    file(STRINGS ${source} catches REGEX "catch \\(|within\\(")
    if(catches)
      list(APPEND catching ${source})
    endif()
  endforeach()
  if(catching)
    list(REMOVE_ITEM ARGN ${catching})
    add_library(${target}_catching OBJECT ${catching})
    set_target_properties(${target}_catching PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    target_link_libraries(${target}_catching PRIVATE ${below})
    set_property(TARGET ${target} PROPERTY SOURCES ${ARGN} $<TARGET_OBJECTS:${target}_catching>)
  endif()
endfunction()

set(below schedscope_headers)
foreach(layer IN LISTS SCHEDSCOPE_LAYERS)
  string(REPLACE "/" "_" target "schedscope_${layer}")
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  add_library(${target} STATIC ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${target} PUBLIC ${below})
  if(SCHEDSCOPE_SMALL)
    drop_unwinding(${target} ${below} ${sources})
  endif()
  set(below ${target})
endforeach()

include(package.cmake)
