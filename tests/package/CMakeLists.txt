# Uses this build as a CMake package, so that none of the core is compiled again.
set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
set(example ${PROJECT_SOURCE_DIR}/examples/native)
set(same_tools
  --build-generator ${CMAKE_GENERATOR} --build-makeprogram ${CMAKE_MAKE_PROGRAM} --build-options
  --fresh -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_EXE_LINKER_FLAGS=${CMAKE_EXE_LINKER_FLAGS})

add_test(NAME package_installs
  COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
set_tests_properties(package_installs PROPERTIES FIXTURES_SETUP installed)

add_test(NAME package_is_found_and_runs
  COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${example} found
    ${same_tools} -DCMAKE_PREFIX_PATH=${prefix}
    --test-command place_pods ${example}/one-node.json)
set_tests_properties(package_is_found_and_runs PROPERTIES
  FIXTURES_REQUIRED installed
  PASS_REGULAR_EXPRESSION
    "default/db: node-a\ndefault/web: 0/1 nodes are available: 1 Insufficient cpu\\."
  FAIL_REGULAR_EXPRESSION "Test command failed")

add_test(NAME package_is_a_subdirectory
  COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/subdirectory nested
    ${same_tools} -Dnlohmann_json_DIR=${nlohmann_json_DIR})
