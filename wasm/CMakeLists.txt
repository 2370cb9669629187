add_library(bindings OBJECT bindings.cpp js_plugin_host.cpp small_blocks.cpp)
target_link_libraries(bindings PUBLIC schedscope::core)
# No eval and no threads, so that it runs under a strict content policy with no isolation headers.
target_link_options(bindings INTERFACE
  -lembind -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  -sALLOW_MEMORY_GROWTH -sMEMORY_GROWTH_GEOMETRIC_CAP=16MB -sMAXIMUM_MEMORY=4GB
  -sFILESYSTEM=0 -sSTACK_SIZE=1MB)

function(add_engine name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE bindings)
  set_target_properties(${name} PROPERTIES SUFFIX ".mjs")
endfunction()

if(SCHEDSCOPE_SMALL)
  add_engine(engine)
  add_parts(engine SPEED_UPS false RARE_KINDS true WITHOUT "diagnose[^/]*" changes)
  add_engine(lean_engine)
  add_parts(lean_engine SPEED_UPS false RARE_KINDS false
    WITHOUT "diagnose[^/]*" changes cel gangs autoscaler controllers_rare plugins_devices
      plugins_volumes admission apiserver kubelet manifest patches release summary
      object_expectations wire)
  # Without exception handling, a throw stops it, and the full engine takes over. Functions compress
  # better in the order of their names, which the symbol map keeps for that pass and for profiles.
  target_link_options(lean_engine PRIVATE
    -sBINARYEN_EXTRA_PASSES=--strip-eh,-Oz,--reorder-functions-by-name --emit-symbol-map)
else()
  add_engine(engine)
endif()
