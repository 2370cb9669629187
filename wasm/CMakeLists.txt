add_executable(engine bindings.cpp js_plugin_host.cpp small_blocks.cpp)
if(NOT SCHEDSCOPE_SMALL)
  target_sources(engine PRIVATE string_members.cpp)
endif()
target_link_libraries(engine PRIVATE schedscope::core)
set_target_properties(engine PROPERTIES SUFFIX ".mjs")
# No eval and no threads, so that it runs under a strict content policy with no isolation headers.
target_link_options(engine PRIVATE
  -lembind -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  -sALLOW_MEMORY_GROWTH -sMEMORY_GROWTH_GEOMETRIC_CAP=16MB -sMAXIMUM_MEMORY=4GB
  -sFILESYSTEM=0 -sSTACK_SIZE=1MB)
