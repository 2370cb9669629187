# `schedscope::core` as others get it: through add_subdirectory, or installed and found with
# find_package. `below` is the topmost layer.
add_library(schedscope_core INTERFACE)
add_library(schedscope::core ALIAS schedscope_core)
target_link_libraries(schedscope_core INTERFACE ${below})

# The link lets <schedscope/wire/engine.h> name the same header before and after installing.
set(linked_headers ${CMAKE_CURRENT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${linked_headers})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${linked_headers}/schedscope SYMBOLIC)
target_include_directories(schedscope_core INTERFACE $<BUILD_INTERFACE:${linked_headers}>)

# Headers hold score arithmetic, and the linker may pick the user's copy of an inline function.
target_compile_options(schedscope_core INTERFACE -ffp-contract=off)
if(EMSCRIPTEN)
  target_compile_options(schedscope_core INTERFACE -fwasm-exceptions)
  target_link_options(schedscope_core INTERFACE -fwasm-exceptions)
endif()
if(SCHEDSCOPE_SANITIZE)
  target_link_options(schedscope_core INTERFACE -fsanitize=address,undefined)
endif()

if(NOT SCHEDSCOPE_INSTALL)
  return()
endif()
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(installed_headers ${CMAKE_INSTALL_INCLUDEDIR}/schedscope)
set(installed_package ${CMAKE_INSTALL_LIBDIR}/cmake/schedscope)

foreach(part IN ITEMS core headers ${SCHEDSCOPE_LAYERS})
  string(REPLACE "/" "_" name ${part})
  set_target_properties(schedscope_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS schedscope_${name} EXPORT schedscope)
endforeach()
# The headers include each other by layer, without the leading folder.
target_include_directories(schedscope_core INTERFACE
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}> $<INSTALL_INTERFACE:${installed_headers}>)
install(DIRECTORY ./ DESTINATION ${installed_headers} FILES_MATCHING PATTERN "*.h"
  PATTERN deepest_nesting.txt)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})

install(EXPORT schedscope NAMESPACE schedscope:: FILE schedscope-targets.cmake
  DESTINATION ${installed_package})
file(CONFIGURE OUTPUT schedscope-config.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
find_dependency(nlohmann_json 3.11 HINTS "@nlohmann_json_DIR@")
include("${CMAKE_CURRENT_LIST_DIR}/schedscope-targets.cmake")
]])
write_basic_package_version_file(schedscope-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  ${CMAKE_CURRENT_BINARY_DIR}/schedscope-config.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/schedscope-config-version.cmake
  DESTINATION ${installed_package})
