#include "sim/summary.h"

#include "controllers/pod_actions.h"

namespace schedscope {
namespace {

constexpr std::size_t kMostPoints = 200;

bool waits_for_node(const Pod* pod) { return pod && !pod->is_assigned() && is_active(*pod); }
bool holds_room(const Pod* pod) { return pod && pod->is_assigned() && !pod->is_finished(); }
// A Service sends nothing to a terminating pod, whatever its condition says.
bool serves(const Pod* pod, bool has_kubelet) {
  return pod && !pod->is_terminating() && is_ready(*pod, has_kubelet);
}

// Capped, so that the most pods that a run can have cannot overflow the total.
void add_amounts(CpuAndMemory& total, const Resources& amounts, int sign) {
  constexpr std::int64_t kLargest = std::int64_t{1} << 44;
  total.milli_cpu += sign * std::min(amounts.milli_cpu, kLargest);
  total.memory += sign * std::min(amounts.memory, kLargest);
}

void write_cpu_and_memory(JsonWriter& out, const char* name, const CpuAndMemory& amounts) {
  out.key(name).object([&] {
    out.field(kCpu, amounts.milli_cpu);
    out.field(kMemory, amounts.memory);
  });
}

std::int64_t whole_percent(double part, double whole) {
  return whole > 0 ? static_cast<std::int64_t>(std::min(100 * part / whole + 0.5, 1e15)) : 0;
}

}  // namespace

void RunSummary::observe(const Change& change, const ObjectStore& objects, Millis now) {
  const Object& object = change.subject();
  if (object.kind == Pod::kKind) {
    observe_pod(change.old_as<Pod>(), change.new_as<Pod>(), objects, now);
  } else if (object.kind == Node::kKind) {
    end_instant(now);
    count(change.old_as<Node>(), -1);
    count(change.new_as<Node>(), 1);
  } else if (change.after && object.is_workload() &&
             (!change.before || change.before->controller != object.controller)) {
    workloads_.add_workload(object, now);
  }
}

void RunSummary::observe_pod(const Pod* before, const Pod* after, const ObjectStore& objects,
                             Millis now) {
  const bool served = serves(before, has_kubelet_);
  const bool is_serving = serves(after, has_kubelet_);
  if (served || is_serving)
    workloads_.replace(served ? before : nullptr, is_serving ? after : nullptr, now);
  if (holds_room(before) && is_active(*before) && (!after || !is_active(*after)))
    count_eviction(after ? *after : *before, objects);
  if (waits_for_node(before)) {
    if (waits_for_node(after)) return;
    end_wait(*before, now);
  }
  end_instant(now);
  count(before, -1);
  count(after, 1);
  present_.ready += static_cast<int>(is_serving) - static_cast<int>(served);
}

void RunSummary::count(const Node* node, int sign) {
  if (!node) return;
  present_.nodes += sign;
  if (readiness_of(*node) == kTrue) present_.ready_nodes += sign;
  add_amounts(present_.allocatable, Resources::from(node->allocatable), sign);
}

void RunSummary::count(const Pod* pod, int sign) {
  if (waits_for_node(pod)) present_.pending += sign;
  if (!holds_room(pod)) return;
  present_.pods += sign;
  add_amounts(present_.requested, pod->request().total, sign);
}

void RunSummary::end_wait(const Pod& pod, Millis now) {
  const Millis wait = now - pod.stored_at;
  total_wait_ += wait;
  if (wait <= longest_wait_) return;
  longest_wait_ = wait;
  longest_waiter_ = pod.key;
}

void RunSummary::count_eviction(const Pod& pod, const ObjectStore& objects) {
  const Condition* disruption = find_condition(pod.conditions, kDisruptionTarget);
  std::string_view reason = pod.status_reason.view();
  if (reason.empty() && disruption && disruption->status == kTrue)
    reason = disruption->reason.view();
  if (reason.empty() && !pod.is_finished() && !objects.find(Node::kKind, pod.node_name.view()))
    reason = "DeletionByPodGC";
  for (std::size_t i = 0; i < evictions_.size(); ++i) {
    if (kEvictionCauses.at(i).reason == reason) ++evictions_.at(i);
  }
}

// Does nothing if no time has passed.
void RunSummary::end_instant(Millis now) {
  const Millis length = now - present_.time;
  if (length == 0) return;
  node_time_ += present_.nodes * length;
  const auto integrate = [&](Integral& total, const CpuAndMemory& amounts) {
    total.milli_cpu += static_cast<double>(amounts.milli_cpu) * static_cast<double>(length);
    total.memory += static_cast<double>(amounts.memory) * static_cast<double>(length);
  };
  integrate(requested_, present_.requested);
  integrate(allocatable_, present_.allocatable);
  record_present();
  present_.time = now;
}

void RunSummary::record_present() {
  most_nodes_ = std::max(most_nodes_, present_.nodes);
  most_pending_ = std::max(most_pending_, present_.pending);
  present_.most_pending = present_.pending;
  present_.fewest_ready = present_.ready;
  add_to_series(present_);
  while (series_.size() > kMostPoints) {
    ++span_bits_;
    for (const Point& point : std::exchange(series_, {})) add_to_series(point);
  }
}

// The first point always stays, so that the series starts where the run does.
void RunSummary::add_to_series(Point point) {
  if (series_.size() > 1 && series_.back().time >> span_bits_ == point.time >> span_bits_) {
    point.most_pending = std::max(point.most_pending, series_.back().most_pending);
    point.fewest_ready = std::min(point.fewest_ready, series_.back().fewest_ready);
    series_.pop_back();
  }
  series_.push_back(point);
}

// Counts what is under way as if it ended now.
void RunSummary::finish(const ObjectStore& objects, Millis now) {
  if (present_.time == now) record_present();
  end_instant(now);
  if (present_.pending == 0) return;
  objects.each<Pod>([&](const Pod& pod) {
    if (waits_for_node(&pod)) end_wait(pod, now);
  });
}

void RunSummary::write(JsonWriter& out, const ObjectStore& objects, Millis now) const {
  RunSummary whole = *this;
  whole.finish(objects, now);
  out.object([&] { whole.write_fields(out, now); });
}

void RunSummary::write_fields(JsonWriter& out, Millis now) const {
  out.field("duration", now);
  out.field("nodes", present_.nodes);
  out.field("mostNodes", most_nodes_);
  out.field("nodeTime", node_time_);
  const auto share_of = [](const auto& part, const auto& whole) {
    return CpuAndMemory{
        whole_percent(static_cast<double>(part.milli_cpu), static_cast<double>(whole.milli_cpu)),
        whole_percent(static_cast<double>(part.memory), static_cast<double>(whole.memory))};
  };
  const CpuAndMemory last = share_of(present_.requested, present_.allocatable);
  write_cpu_and_memory(out, "utilisation", last);
  write_cpu_and_memory(out, "meanUtilisation", now > 0 ? share_of(requested_, allocatable_) : last);
  out.key("pending").object([&] {
    out.field("pods", present_.pending);
    out.field("most", most_pending_);
    out.field("totalTime", total_wait_);
    out.field("longestTime", longest_wait_);
    out.field_if("longestPod", longest_waiter_);
  });
  out.key("evictions").object([&] {
    std::int32_t total = 0;
    for (std::size_t i = 0; i < evictions_.size(); ++i) {
      out.field(kEvictionCauses.at(i).name, evictions_.at(i));
      total += evictions_.at(i);
    }
    out.field("total", total);
  });
  workloads_.write(out.key("workloads"), now);
  out.key("steps").array(workloads_.step_starts());
  out.key("series").objects(series_, [&](const Point& point) {
    out.field("time", point.time);
    out.field("nodes", point.nodes);
    out.field("readyNodes", point.ready_nodes);
    out.field("pods", point.pods);
    out.field("ready", point.ready);
    out.field("pending", point.pending);
    write_cpu_and_memory(out, "requested", point.requested);
    write_cpu_and_memory(out, "allocatable", point.allocatable);
    out.field("mostPending", point.most_pending);
    out.field("fewestReady", point.fewest_ready);
  });
}

}  // namespace schedscope
