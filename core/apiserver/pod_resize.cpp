#include "apiserver/pod_resize.h"

#include "manifest/pod_spec.h"

namespace schedscope {
namespace {

// Only cpu and memory may differ, and neither may be taken away.
void check_resized_resources(const Container& before, const Container& after, const Field& place) {
  for (const auto side : {&Container::requests, &Container::limits}) {
    ResourceList expected = before.*side;
    for (const Symbol name : {kCpu, kMemory}) {
      if (const auto amount = (after.*side).find(name)) expected.set(name, *amount);
    }
    if (expected != after.*side) place.fail("PodResize.OtherResource");
  }
}

bool restarts_to_resize_memory(const Field& container) {
  return std::ranges::any_of(container["resizePolicy"].items(), [](const Field& policy) {
    return policy["resourceName"].text() == "memory" &&
           policy["restartPolicy"].text() == "RestartContainer";
  });
}

void check_container_resize(const Container& before, const Container& after, const Field& spec,
                            const Field& manifest) {
  const Behaviour& behaviour = spec.behaviour();
  const Field list = spec[after.role == Container::Role::Regular ? "containers" : "initContainers"];
  if (!behaviour.in_place_resize ||
      (after.role == Container::Role::Init && !behaviour.init_container_resize)) {
    list.fail(Reason("PodResize.NotAllowed").with("container", after.name));
  }
  check_resized_resources(before, after, list);
  const auto limit = after.limits.find(kMemory);
  const auto old_limit = before.limits.find(kMemory);
  const bool is_tighter = limit && (!old_limit || *limit < *old_limit);
  if (is_tighter && !behaviour.resize_may_lower_memory_limit &&
      !restarts_to_resize_memory(manifest))
    list.fail("PodResize.LowersMemoryLimit");
}

}  // namespace

void check_resize(const PodSpec& before, const PodSpec& after, const Field& spec) {
  if (before.has_same_sizes_as(after)) return;
  const std::vector<Field> manifests = all_containers(spec);
  for (std::size_t i = 0; i < after.containers.size(); ++i) {
    if (before.containers.at(i).has_same_size_as(after.containers[i])) continue;
    check_container_resize(before.containers[i], after.containers[i], spec, manifests.at(i));
  }
  if (spec["os"]["name"].text() == "windows") spec["containers"].fail("PodResize.Windows");
  if (after.has_pod_level_resources() && !spec.behaviour().pod_level_resize)
    spec["containers"].fail("PodResize.PodLevelResources");
  check_resized_resources(before.as_one_container(), after.as_one_container(), spec["resources"]);
  if (before.qos_class() != after.qos_class()) spec["containers"].fail("PodResize.ChangesQosClass");
}

}  // namespace schedscope
