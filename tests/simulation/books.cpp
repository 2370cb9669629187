#include "simulation/books.h"

#include <map>
#include <set>

#include "api/devices.h"

namespace schedscope::simulation {
namespace {

const Symbol kGpu{"example.com/gpu"};
const std::array kCounted{kCpu, kMemory, kEphemeralStorage, kPods, kGpu};

const Cache& cache_of(const World& world) { return world.scheduler().state().cache; }

std::int64_t sum_requested(const NodeInfo& row, Symbol resource) {
  if (resource == kPods) return std::ssize(row.pods);
  std::int64_t sum = 0;
  for (const PodRef& pod : row.pods) sum += pod->request().total.get(resource);
  return sum;
}

std::int64_t allocatable_on(const Node& node, Symbol resource) {
  const Quantity amount = node.allocatable.find(resource).value_or(Quantity());
  return resource == kCpu ? amount.millis() : amount.units();
}

void check_sums(const NodeInfo& row) {
  for (const Symbol resource : kCounted) {
    require(row.requested.get(resource) == sum_requested(row, resource),
            "a NodeInfo's requests are the sum of its pods'");
  }
  CpuAndMemory non_zero;
  std::int32_t lowest = INT32_MAX;
  std::map<std::string, std::int32_t> claims;
  std::vector<HostPort> ports;
  for (const PodRef& pod : row.pods) {
    non_zero.milli_cpu += pod->request().non_zero.milli_cpu;
    non_zero.memory += pod->request().non_zero.memory;
    lowest = std::min(lowest, pod->priority());
    std::ranges::copy(pod->spec->host_ports, std::back_inserter(ports));
    for (const PodVolume& volume : pod->spec->volumes) {
      if (volume.source == PodVolume::Source::Claim) ++claims[cat(pod->ns, '/', volume.claim_name)];
    }
  }
  require(row.non_zero_requested.milli_cpu == non_zero.milli_cpu &&
              row.non_zero_requested.memory == non_zero.memory,
          "a NodeInfo's non-zero requests are the sum of its pods'");
  require(row.lowest_priority == lowest, "a NodeInfo knows its lowest priority");
  require(row.pvc_ref_counts == claims, "a NodeInfo counts its pods' claims");
  // Not the reverse: as in Kubernetes, a port is freed when either of two holders leaves.
  for (const HostPort& port : row.used_ports) {
    require(std::ranges::count(ports, port) > 0, "a used port has a holder");
  }
}

void check_summary(const NodeInfo& row, const Node& node, const NodeSummaries& all) {
  for (const Symbol resource : kCounted) {
    require(row.allocatable.get(resource) == allocatable_on(node, resource),
            "a NodeInfo has its node's allocatable");
  }
  const NodeSummaries::Summary& summary = all.summaries()[row.id];
  const auto soft = std::ranges::count(node.taints, TaintEffect::PreferNoSchedule, &Taint::effect);
  require(summary.unschedulable == node.unschedulable &&
              summary.has_preference_taint == (soft > 0) &&
              summary.barring_taints.empty() == (soft == std::ssize(node.taints)),
          "a summary's flags are its node's");
  const auto restates = [](DoublePair pair, std::int64_t cpu, std::int64_t memory) {
    return pair[0] == static_cast<double>(cpu) && pair[1] == static_cast<double>(memory);
  };
  require(summary.has_pod_slot == (row.requested.pods < row.allocatable.pods) &&
              summary.is_ordinary &&
              restates(summary.allocatable, row.allocatable.milli_cpu, row.allocatable.memory) &&
              restates(summary.requested, row.requested.milli_cpu, row.requested.memory) &&
              restates(summary.non_zero_requested, row.non_zero_requested.milli_cpu,
                       row.non_zero_requested.memory),
          "a NodeInfo's summary restates its sums");
  const auto& [scalar, has_others, capacity, free] = all.scalars()[row.id];
  require(has_others || (capacity == row.allocatable.scalar(scalar) &&
                         free == capacity - row.requested.scalar(scalar)),
          "a NodeInfo's summary restates its scalar resource");
  for (const NodeImage& image : node.images) {
    require(row.find_image(image.name) != nullptr, "a NodeInfo has its node's images");
  }
}

void check_counts(const Cache& cache, Symbol key, const Selector& selector) {
  const auto matches = [&](const Pod& pod) {
    return !pod.is_terminating() && selector.matches(pod.labels);
  };
  const Topology& topology = cache.topology({key});
  const PodCounts& counted =
      cache.count_pods({{Symbol("recount"), selector.id()}, matches, &selector}, topology);
  std::map<std::optional<Symbol>, std::int32_t> counts;
  for (const NodeInfo& row : cache.rows()) {
    if (!row.node) continue;
    for (const PodRef& pod : row.pods) counts[row.node->labels.find(key)] += matches(*pod) ? 1 : 0;
  }
  for (const NodeInfo& row : cache.rows()) {
    if (!row.node) continue;
    const auto value = row.node->labels.find(key);
    require(cache.column(key).value_of(row.id) == value, "a column holds the nodes' labels");
    require(counted.at(topology.counted_in[row.id]) == (value ? counts[value] : 0),
            "the index counts the matching pods in each domain");
  }
}

}  // namespace

void check_node_infos(const World& world) {
  const Cache& cache = cache_of(world);
  std::size_t nodes = 0;
  for (const NodeInfo& row : cache.rows()) {
    check_sums(row);
    for (const PodRef& pod : row.pods) {
      require(pod->node_name == row.name, "a NodeInfo holds only its own pods");
      require(cache.is_assumed(pod->uid) ||
                  (world.objects().find<Pod>(pod->key) == pod && !pod->is_finished()),
              "a pod in the cache is assumed, or is the stored one");
    }
    if (!row.node) continue;
    ++nodes;
    require(world.objects().find<Node>(row.name.view()) == row.node &&
                cache.find_node(row.name) == &row,
            "a node in the cache is the stored one");
    check_summary(row, *row.node, cache.summaries());
  }
  require(nodes == world.objects().all(Node::kKind).size(), "the cache has every node");
}

void check_indexes(const World& world) {
  static const Selector kSome({{Symbol("app"), Operator::In, {Symbol("x"), Symbol("y")}}});
  static const Selector kAll(std::vector<Requirement>{});
  const Cache& cache = cache_of(world);
  check_counts(cache, kZoneLabel, kSome);
  check_counts(cache, Symbol("rack"), kAll);

  int cordoned = 0;
  int shunned = 0;
  std::set<Symbol> terms;
  for (const NodeInfo& row : cache.rows()) {
    cordoned += row.node && row.node->unschedulable ? 1 : 0;
    shunned += row.node && cache.summaries().summaries()[row.id].has_preference_taint ? 1 : 0;
    for (const PodRef& pod : row.pods) {
      for (const AffinityTerm& term : pod->spec->affinity_terms) terms.insert(term.id);
    }
  }
  require(cache.summaries().any_unschedulable() == (cordoned > 0) &&
              cache.summaries().any_preference_taint() == (shunned > 0),
          "the cache counts cordoned and tainted nodes");
  for (const auto& held : cache.pod_index().held_terms()) {
    require(terms.erase(held.term->id) == 1, "the pod index has only terms that pods hold");
  }
  require(terms.empty(), "the pod index has every term that pods hold");
}

void check_places(const World& world) {
  constexpr Millis kLongestUnschedulable = 5 * kMinute + 30 * kSecond;
  const Scheduler& scheduler = world.scheduler();
  const PodQueues& queues = scheduler.queue().queues();
  std::unordered_map<Uid, int> queued;
  std::unordered_map<Uid, int> cached;
  for (const auto* line :
       {&queues.active_q(), &queues.backoff_q(), &queues.error_backoff_q(), &queues.resting()}) {
    for (const auto& position : *line) ++queued[position.pod];
  }
  for (const auto& [group, members] : queues.unschedulable_pods()) {
    for (const auto& [sequence, pod] : members) {
      ++queued[pod];
      const QueuedPodInfo& info = queues.at(pod);
      require(info.gated_by || world.now() - info.timestamp <= kLongestUnschedulable,
              "no pod stays unschedulable past the flush");
    }
  }
  require(queued.size() == queues.size(), "the queues list the pods that they hold");
  for (const NodeInfo& row : cache_of(world).rows()) {
    for (const PodRef& pod : row.pods) ++cached[pod->uid];
  }

  world.objects().each<Pod>([&](const Pod& pod) {
    const int in_queues = queued[pod.uid];
    queued.erase(pod.uid);
    if (pod.is_finished() || (!pod.is_assigned() && !scheduler.config().profile_for(pod))) {
      require(in_queues == 0, "a pod that is not the scheduler's to place is in no queue");
    } else if (pod.is_assigned()) {
      require(in_queues == 0 && cached[pod.uid] == 1, "a bound pod is on its node, and only there");
    } else {
      const Scheduler::Attempt* attempt = scheduler.attempt_of(pod.uid);
      // As in Kubernetes, with hints off an edit in mid-attempt puts the pod in activeQ as well.
      const bool may_be_both = attempt && !world.scenario().behaviour.queueing_hints;
      const int places = may_be_both ? std::max(in_queues, 1) : in_queues + (attempt ? 1 : 0);
      // A terminating pod is dropped when it is popped.
      require(places == 1 || (places == 0 && pod.is_terminating()),
              "a pending pod is in exactly one place");
      const bool may_have_left =
          pod.is_terminating() && world.scenario().behaviour.assumed_pod_leaves_at_once;
      require(cached[pod.uid] == (attempt && attempt->assumed ? 1 : 0) ||
                  (may_have_left && cached[pod.uid] == 0),
              "a pending pod holds room only while it is assumed");
    }
  });
  require(queued.empty(), "a deleted pod is in no queue");
}

void check_room(const World& world, const Pod& pod) {
  const NodeInfo& row = *cache_of(world).find_node(pod.node_name);
  for (const Symbol resource : kCounted) {
    if (resource != kPods && pod.request().total.get(resource) == 0) continue;
    require(sum_requested(row, resource) <= allocatable_on(*row.node, resource),
            "the scheduler overcommits no node");
  }
}

void check_devices(const World& world) {
  std::map<DeviceId, ResourceList> in_use;
  world.objects().each<ResourceClaim>([&](const ResourceClaim& claim) {
    if (!claim.status.allocation) return;
    for (const Allocation::Result& result : claim.status.allocation->results) {
      require(!result.share_id.empty() || !in_use.contains(result.device),
              "no device is given to two claims, unless they share it");
      in_use[result.device].add(result.consumed);
    }
  });
  // The grammar never shrinks a capacity or a counter, and a pool has one set of counters.
  std::map<Symbol, ResourceList> drawn_by_pool;
  world.objects().each<ResourceSlice>([&](const ResourceSlice& slice) {
    for (const Device& device : slice.devices) {
      const auto use = in_use.find(slice.id_of(device));
      if (use == in_use.end()) continue;
      for (const CounterSet& set : device.consumes) drawn_by_pool[slice.pool].add(set.counters);
      for (const DeviceCapacity& capacity : device.amounts) {
        require(use->second.find(capacity.name) <= capacity.value,
                "the shares of a device fit its capacity");
      }
    }
  });
  world.objects().each<ResourceSlice>([&](const ResourceSlice& slice) {
    for (const CounterSet& set : slice.shared_counters) {
      for (const auto& [name, total] : set.counters)
        require(drawn_by_pool[slice.pool].find(name) <= total, "no counter is overdrawn");
    }
  });
}

}  // namespace schedscope::simulation
