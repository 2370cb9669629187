// The pod's claims, their volumes, and the nodes that reach those.

#include "cluster/storage_classes.h"
#include "evidence/ideas.h"
#include "plugins/volumes/node_volume_limits.h"
#include "plugins/volumes/pod_claims.h"
#include "plugins/volumes/volume_search.h"
#include "plugins/volumes/volume_zone.h"

namespace schedscope {
namespace {

// The values that the terms together allow for `key`. None unless each of them lists some.
std::vector<Symbol> values_allowed(std::span<const NodeSelectorTerm> terms, Symbol key) {
  std::vector<Symbol> values;
  for (const NodeSelectorTerm& term : terms) {
    const auto found = std::ranges::find(term.labels, key, &Requirement::key);
    if (found == term.labels.end() || found->op != Operator::In) return {};
    for (const Symbol value : found->values) {
      if (std::ranges::count(values, value) == 0) values.push_back(value);
    }
  }
  return values;
}

// Of several labels, such as a zone and its region, it takes the one that the fewest nodes have.
void write_topology(JsonWriter& out, NodeSpan nodes, std::span<const NodeSelectorTerm> terms) {
  if (terms.empty()) return;
  Requirement narrowest;
  std::ptrdiff_t fewest = PTRDIFF_MAX;
  for (const Requirement& each : terms.front().labels) {
    const Requirement tie{each.key, Operator::In, values_allowed(terms, each.key)};
    const auto count = std::ranges::count_if(
        nodes, [&](const NodeInfo* node) { return tie.matches(node->node->labels); });
    if (tie.values.empty() || count >= fewest) continue;
    narrowest = tie;
    fewest = count;
  }
  if (narrowest.values.empty()) return;
  out.key("topology").object([&] {
    out.field("key", narrowest.key);
    out.key("values").array(narrowest.values);
  });
}

template <class Reaches>
void write_reach(JsonWriter& out, const Examination& exam, std::span<const NodeSelectorTerm> terms,
                 const Reaches& reaches) {
  out.key("nodes").array(exam.shown(), [&](const NodeInfo* node) {
    if (reaches(*node->node)) out.value(node->name);
  });
  write_topology(out, exam.nodes(), terms);
}

std::span<const NodeSelectorTerm> affinity_terms_of(const PersistentVolume& volume) {
  if (!volume.node_affinity) return {};
  return volume.node_affinity->terms;
}

void write_name_and_size(JsonWriter& out, const PersistentVolume& volume) {
  out.field("name", volume.key);
  out.field("size", format_bytes(volume.size.units()));
}

void write_own_volume(JsonWriter& out, const Examination& exam, const PodVolume& mount,
                      const PersistentVolume& volume) {
  const bool minds_affinity = exam.filters("VolumeBinding");
  const BoundVolumeReach reach(volume);
  const auto csi_nodes = ByNode<CsiNode>::current(exam.handle());
  NodeSelectorTerm location;
  if (exam.filters("VolumeZone") && mount.source == PodVolume::Source::Claim)
    location.labels = location_of(volume);
  write_name_and_size(out, volume);
  write_reach(
      out, exam,
      minds_affinity && volume.node_affinity ? affinity_terms_of(volume)
                                             : std::span<const NodeSelectorTerm>(&location, 1),
      [&](const Node& node) {
        return (!minds_affinity ||
                volume_reaches(reach.affinity_on(csi_nodes.first_on(node.id)), node.labels)) &&
               std::ranges::all_of(location.labels, [&](const Requirement& each) {
                 return is_within(each, node.labels);
               });
      });
}

// Adds volumes of the claim's class that nobody has, until there are a few.
void add_free_volumes(std::vector<const PersistentVolume*>& volumes, const Examination& exam,
                      const PersistentVolumeClaim& claim) {
  constexpr std::size_t kFew = 6;
  const auto& reservations = exam.handle().state.plugin_state.get<VolumeReservations>();
  exam.handle().objects.each<PersistentVolume>([&](const PersistentVolume& volume) {
    if (volumes.size() < kFew && volume.storage_class == claim.storage_class &&
        !reservations.claim_of(volume) && std::ranges::count(volumes, &volume) == 0)
      volumes.push_back(&volume);
  });
}

// The one that each node would take, and then others of the class.
std::vector<const PersistentVolume*> free_volumes(const Examination& exam,
                                                  const VolumeSearch::Unbound& need) {
  if (need.selected_node || !need.set_aside.empty()) return need.set_aside;
  std::vector<const PersistentVolume*> volumes;
  for (const NodeInfo* node : exam.shown()) {
    const PersistentVolume* best = need.best_on(*node->node, {});
    if (best && std::ranges::count(volumes, best) == 0) volumes.push_back(best);
  }
  add_free_volumes(volumes, exam, *need.claim);
  return volumes;
}

// Of a volume that the claim cannot take.
const char* mismatch(const PersistentVolume& volume, const PersistentVolumeClaim& claim) {
  if (volume.size < claim.size) return "size";
  if (!volume.has_modes_of(claim)) return "accessModes";
  if (volume.is_block != claim.is_block) return "volumeMode";
  if (!claim.selector.is_absent() && !claim.selector.matches(volume.labels)) return "selector";
  return "other";
}

void write_free_volume(JsonWriter& out, const Examination& exam, const PersistentVolume& volume,
                       const PersistentVolumeClaim& claim, bool suits) {
  write_name_and_size(out, volume);
  if (!suits) out.field("unsuitable", mismatch(volume, claim));
  write_reach(out, exam, affinity_terms_of(volume),
              [&](const Node& node) { return volume_reaches(volume.node_affinity, node.labels); });
}

// For a claim that names no volume, and must have one before its pod is tried.
void write_prospects(JsonWriter& out, const Examination& exam, const PersistentVolumeClaim& claim) {
  std::vector<const PersistentVolume*> volumes;
  add_free_volumes(volumes, exam, claim);
  out.key("volumes").objects(volumes, [&](const PersistentVolume* volume) {
    write_free_volume(out, exam, *volume, claim,
                      volume->could_hold(claim) && volume->is_offered_to(claim));
  });
}

// Null if its class makes volumes.
const char* why_none_is_made(const PersistentVolumeClaim& claim, const ObjectStore& objects) {
  if (claim.storage_class.empty()) return "noClass";
  const StorageClass* storage_class = class_of(claim, objects);
  if (!storage_class) return "noSuchClass";
  return storage_class->can_provision() ? nullptr : "noProvisioner";
}

void write_choices(JsonWriter& out, const Examination& exam, const PodVolume& mount,
                   const VolumeClaimRef& claim) {
  const auto& reservations = exam.handle().state.plugin_state.get<VolumeReservations>();
  VolumeSearch search(exam.handle());
  search.add_unbound(mount, claim, reservations);
  const VolumeSearch::Unbound& need = search.unbound().front();
  out.key("volumes").objects(free_volumes(exam, need), [&](const PersistentVolume* volume) {
    write_free_volume(out, exam, *volume, *claim,
                      !need.set_aside.empty() || std::ranges::count(need.offers, volume) > 0);
  });
  if (!need.storage_class->can_provision()) return;
  out.key("provisioning").object([&] {
    write_reach(out, exam, need.storage_class->allowed_topologies.terms, [&](const Node& node) {
      return node.id == need.selected_node.value_or(node.id.view()) &&
             need.provisioning_obstacle(node, nullptr) == 0;
    });
  });
}

const Pod* other_user_of(const PersistentVolumeClaim& claim, NodeSpan nodes) {
  for (const NodeInfo* node : nodes) {
    for (const PodRef& pod : node->pods) {
      if (pod->ns == claim.ns &&
          std::ranges::count(pod->spec->volumes, claim.name(), &PodVolume::claim_name) > 0)
        return pod.get();
    }
  }
  return nullptr;
}

void write_volume_claim(JsonWriter& out, const Examination& exam, const PodVolume& mount) {
  const ObjectStore& objects = exam.handle().objects;
  const VolumeClaimRef claim = find_claim(objects, exam.pod(), mount);
  out.field("name", mount.claim_name_in(exam.pod().name()));
  if (!claim) {
    out.field("state", "missing");
    out.key("volumes").raw("[]");
    return;
  }
  const bool waits = claim->volume_name.empty() && waits_for_consumer(*claim, objects);
  out.field("state", claim->is_bound() ? "bound" : waits ? "waits" : "unbound");
  out.field("size", format_bytes(claim->size.units()));
  out.field_if("storageClass", claim->storage_class);
  if (!claim->is_bound()) out.field_if("namedVolume", claim->volume_name);
  if (const char* why = why_none_is_made(*claim, objects); why && claim->volume_name.empty())
    out.field("noneIsMade", why);
  if (waits && exam.filters("VolumeBinding")) {
    write_choices(out, exam, mount, claim);
  } else if (!waits && claim->volume_name.empty()) {
    write_prospects(out, exam, *claim);
  } else {
    const VolumeRef volume = objects.find<PersistentVolume>(claim->volume_name);
    out.key("volumes").objects(std::span(&volume, volume ? 1 : 0), [&](const VolumeRef& own) {
      write_own_volume(out, exam, mount, *own);
    });
  }
  if (claim->access_modes != kReadWriteOncePod || !exam.filters("VolumeRestrictions")) return;
  if (const Pod* holder = other_user_of(*claim, exam.nodes())) out.field("heldBy", holder->key);
}

}  // namespace

void write_volume_claims(JsonWriter& out, const Examination& exam) {
  const bool minds_claims = exam.filters("VolumeBinding") || exam.filters("VolumeZone") ||
                            exam.filters("VolumeRestrictions") || exam.filters("NodeVolumeLimits");
  std::vector<std::string> written;
  out.key("claims").array(exam.pod().spec->volumes, [&](const PodVolume& mount) {
    if (!mount.has_claim()) return;
    require_full_engine();
    const std::string name = mount.claim_name_in(exam.pod().name());
    if (!minds_claims || std::ranges::count(written, name) > 0) return;
    written.push_back(name);
    out.object([&] { write_volume_claim(out, exam, mount); });
  });
}

void write_attachments(JsonWriter& out, const Examination& exam, const NodeInfo& node) {
  if (!exam.filters("NodeVolumeLimits")) return;
  const std::vector<AttachCount> counts = attach_counts(exam.cycle(), node);
  if (counts.empty()) return;
  require_full_engine();
  if (counts.front().error.is_error()) return;
  out.key("attachments").objects(counts, [&](const AttachCount& count) {
    out.field("driver", count.driver);
    out.field("limit", count.limit);
    out.field("used", count.used);
    out.field("wanted", count.added);
  });
}

}  // namespace schedscope
