# One library for each folder, listed so that includes point only to earlier ones. Each is a single
# translation unit, which builds several times faster and lets the compiler inline across files.
set(SCHEDSCOPE_LAYERS
  base api cel cluster trace framework queue plugins plugins/volumes plugins/devices scheduler fast
  manifest release admission apiserver
  controllers autoscaler external sim evidence
  diagnose/platform diagnose diagnose/blockers diagnose/messages
  diagnose/remedies diagnose/fixes diagnose/owners diagnose/questions diagnose/sizing
  diagnose/upgrade
  wire)
if(SCHEDSCOPE_SMALL)
  # Nothing that the embed's engines keep may call these, or their link fails.
  list(FILTER SCHEDSCOPE_LAYERS EXCLUDE REGEX "^(fast|diagnose)")
  set_source_files_properties(wire/diagnosis_json.cpp wire/messages_json.cpp
    wire/reconstruction_json.cpp wire/sizing_json.cpp wire/surroundings_json.cpp wire/upgrade_json.cpp
    PROPERTIES HEADER_FILE_ONLY ON)
endif()

add_library(schedscope_headers INTERFACE)
target_include_directories(schedscope_headers INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_features(schedscope_headers INTERFACE cxx_std_20)
target_link_libraries(schedscope_headers INTERFACE nlohmann_json::nlohmann_json)

set(below schedscope_headers)
foreach(layer IN LISTS SCHEDSCOPE_LAYERS)
  string(REPLACE "/" "_" target "schedscope_${layer}")
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  add_library(${target} STATIC ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${target} PUBLIC ${below})
  if(SCHEDSCOPE_PCH AND layer STREQUAL "base")
    target_precompile_headers(${target} PRIVATE ${SCHEDSCOPE_LIBRARY_HEADERS})
  elseif(SCHEDSCOPE_PCH)
    target_precompile_headers(${target} REUSE_FROM schedscope_base)
  endif()
  set(below ${target})
endforeach()

include(parts.cmake)
if(NOT SCHEDSCOPE_SMALL) # Each of the embed's engines has its own.
  add_parts(schedscope_base SPEED_UPS true RARE_KINDS true)
endif()
include(package.cmake)
