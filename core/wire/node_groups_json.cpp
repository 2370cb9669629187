#include "wire/node_groups_json.h"

#include "api/instance_shapes.h"
#include "manifest/resource_lists.h"

namespace schedscope {

void write_instance_shapes(JsonWriter& out) {
  out.objects(instance_shapes(), [&](const InstanceShape& shape) {
    out.field("name", shape.name);
    out.field("platform", name_of(shape.cloud));
    out.field("cores", shape.cores);
    out.field("memoryGi", shape.advertised_gib);
    out.field("arch", shape.arch);
    out.key("allocatable").object([&] {
      for (const auto& [name, amount] : shape.allocatable())
        out.field(name, format_quantity(name, amount));
    });
  });
}

}  // namespace schedscope
