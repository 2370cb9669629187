#include "apiserver/node_group_rules.h"

#include "api/node_group.h"
#include "apiserver/field_rules.h"

namespace schedscope {

void check_node_group_size(const AdmissionRequest& request) {
  require_full_engine();
  const Field spec = request.root["spec"];
  if (!spec["size"] || request.root.document().from_cluster) return;
  const std::int32_t size = spec["size"].int32(0, 0);
  if (const auto* old = as<NodeGroup>(request.old); old && old->size == size) return;
  const std::int32_t min = spec["min"].int32(size, 0);
  const std::int32_t max = spec["max"].int32(size, 0);
  if (spec["min"] && spec["max"] && min > max) return;  // That is the fault to name.
  if (size < min)
    spec["size"].fail(Reason("NodeGroup.BelowMin").with("size", size).with("min", min));
  if (size > max)
    spec["size"].fail(Reason("NodeGroup.AboveMax").with("size", size).with("max", max));
}

void check_node_template(const Field& root) {
  require_full_engine();
  if (const Field pattern = root["spec"]["template"]) check_fields(Node::kKind, pattern);
}

}  // namespace schedscope
