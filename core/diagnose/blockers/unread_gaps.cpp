// Which pods a field that was not understood could matter to.

#include "api/devices.h"
#include "api/storage.h"
#include "diagnose/blockers/gaps.h"

namespace schedscope {
namespace {

// How a field that was not read bears on a pod.
enum class Bearing : std::uint8_t {
  None,
  // It could only keep the pod off nodes, so the reasons for which it fits nowhere still hold.
  Narrows,
  Decides,
};

bool mentions(const UnreadField& field, std::string_view words) {
  return std::ranges::any_of(split(words, " "), [&](std::string_view word) {
    return field.place.view().find(word) != std::string_view::npos;
  });
}

bool meets_a_barring_taint(const ObjectStore& objects, const Pod& pod) {
  bool meets = false;
  objects.each<Node>([&](const Node& node) {
    meets |= first_barring_taint(node.taints, pod.spec->tolerations) != nullptr;
  });
  return meets;
}

Bearing bearing_of_own(const UnreadField& field, const ObjectStore& objects, const Pod& pod) {
  if (field.place.view().starts_with("status") || mentions(field, "restartPolicy Seconds"))
    return Bearing::None;
  if (mentions(field, "tolerations"))
    return meets_a_barring_taint(objects, pod) ? Bearing::Decides : Bearing::None;
  if (!field.is_unknown || mentions(field, "affinity topologySpread resource"))
    return Bearing::Decides;
  return Bearing::Narrows;
}

bool concerns_volumes(const UnreadField& field, const ObjectStore& objects, const Pod& pod) {
  if (mentions(field, "eclaimPolicy")) return false;
  return std::ranges::any_of(pod.spec->volumes, [&](const PodVolume& volume) {
    if (!volume.has_claim()) return false;
    const std::string key = object_key(pod.ns, volume.claim_name_in(pod.name()));
    if (field.kind == PersistentVolumeClaim::kKind) return field.key.view() == key;
    const auto claim = objects.find<PersistentVolumeClaim>(key);
    if (!claim) return false;
    const bool is_unbound = claim->volume_name.empty();
    if (field.kind == StorageClass::kKind) return is_unbound && field.key == claim->storage_class;
    if (field.kind == CsiStorageCapacity::kKind) return is_unbound;
    if (field.kind != PersistentVolume::kKind) return false;
    if (!is_unbound) return field.key.view() == claim->volume_name;
    const auto candidate = objects.find<PersistentVolume>(field.key.view());
    return !candidate || candidate->storage_class == claim->storage_class;
  });
}

bool concerns_devices(const UnreadField& field, const Pod& pod) {
  if (pod.spec->resource_claims.empty()) return false;
  if (field.kind != ResourceClaim::kKind)
    return field.kind == ResourceSlice::kKind || field.kind == DeviceClass::kKind;
  const auto is_it = [&](const std::string& name) {
    return field.key.view() == object_key(pod.ns, name);
  };
  return std::ranges::any_of(pod.spec->resource_claims, is_it, &PodResourceClaim::claim_name) ||
         std::ranges::any_of(pod.generated_claims,
                             [&](const auto& made) { return is_it(made.second); });
}

Bearing bearing_of(const UnreadField& field, const ObjectStore& objects, const Pod& pod) {
  if (field.kind == Pod::kKind) {
    if (field.key.view() == pod.key) return bearing_of_own(field, objects, pod);
    if (field.place.empty()) return Bearing::Narrows;
    const PodRef other = objects.find<Pod>(field.key.view());
    const bool takes_room = other && other->node_name == pod.node_name &&
                            mentions(field, "resources overhead ports") && !field.is_unknown;
    return other && other->is_assigned() && (takes_room || mentions(field, "podAntiAffinity"))
               ? Bearing::Narrows
               : Bearing::None;
  }
  if (field.kind == Node::kKind) {
    if (field.is_unknown) return Bearing::None;
    if (field.place.empty() || mentions(field, "allocatable"))
      return pod.is_assigned() ? Bearing::None : Bearing::Decides;
    const bool is_its_node = field.key == pod.node_name && pod.spec->initial_node.empty();
    return is_its_node && field.place.view().starts_with("spec") ? Bearing::Narrows : Bearing::None;
  }
  if (!concerns_volumes(field, objects, pod) && !concerns_devices(field, pod)) return Bearing::None;
  return field.is_unknown ? Bearing::Narrows : Bearing::Decides;
}

}  // namespace

std::optional<Gap> unread_gap(const ObjectStore& objects, const Pod& pod) {
  std::optional<Gap> gap;
  for (const UnreadField& field : objects.unread()) {
    const Bearing bearing = bearing_of(field, objects, pod);
    const bool decides = bearing == Bearing::Decides || pod.is_assigned();
    if (bearing == Bearing::None || (gap && !decides)) continue;
    Reason unread = Reason::verbatim(cat(field.kind, ' ', field.key));
    if (!field.place.empty())
      unread = Reason("Gap.FieldOfObject").with("path", field.place).with("object", unread);
    gap = Gap{"unread",
              (decides ? Reason("Gap.UnreadCouldDecide") : Reason("Gap.UnreadCouldNarrow"))
                  .with("unread", unread),
              {},
              decides};
    if (decides) break;
  }
  return gap;
}

}  // namespace schedscope
