#pragma once

#include <span>
#include <string_view>

namespace schedscope {

class JsonWriter;
class Request;

struct Operation {
  std::string_view name;
  // Writes one JSON value, or throws an InputError.
  void (*answer)(const Request& request, JsonWriter& out);
};
using Operations = std::span<const Operation>;

// Playing a scenario, and looking at any moment of it.
Operations run_operations();
// A report whose trace, if it is long, is handed over in parts.
Operations trace_operations();
// What the page's kubectl and the lessons ask of the API server.
Operations kubectl_operations();
// A run that is too large to keep its trace.
Operations large_run_operations();
// Why pods are Pending, how many more would fit, and what a drain would do.
Operations diagnosis_operations();
// Why a placed pod is on its node.
Operations reconstruction_operations();
// The fewest nodes that would do, and those that could go.
Operations sizing_operations();
// What the text of an event means.
Operations message_operations();
// How the releases differ, and what that means for a scenario.
Operations upgrade_operations();

}  // namespace schedscope
