// Host ports, and who holds them.

#include "evidence/ideas.h"

namespace schedscope {

void write_host_ports(JsonWriter& out, const Examination& exam) {
  out.key("hostPorts").array(exam.pod().spec->host_ports, [&](const HostPort& port) {
    if (exam.filters("NodePorts")) out.value(port.text());
  });
}

void write_ports_in_use(JsonWriter& out, const Examination& exam, const NodeInfo& node) {
  if (node.used_ports.empty() || !exam.filters("NodePorts")) return;
  out.key("ports").array(node.pods, [&](const PodRef& holder) {
    for (const HostPort& port : holder->spec->host_ports) {
      if (std::ranges::count(node.used_ports, port) == 0) continue;
      out.object([&] {
        out.field("port", port.text());
        out.field("holder", holder->key);
        out.field_if("conflicts", first_clash(exam.pod().spec->host_ports, {&port, 1}) != nullptr);
      });
    }
  });
}

}  // namespace schedscope
