#include "simulation/simulation.h"

#include <deque>

#include "sim/steps.h"
#include "sim/timeline.h"
#include "simulation/author.h"
#include "simulation/books.h"
#include "simulation/groups.h"
#include "simulation/second_opinion.h"
#include "simulation/wake_ups.h"
#include "wire/view_json.h"

namespace schedscope::simulation {
namespace {

bool has_trace(std::uint64_t seed) { return seed / 6 % 2 == 1; }

struct Lane {
  std::string_view settings;
  bool has_devices = false;
};

constexpr std::array<Lane, 9> kLanes{{
    {"", true},
    {"kubernetes: '1.32',"},
    {"kubernetes: '1.32', featureGates: {SchedulerQueueingHints: false},"},
    {"kubernetes: '1.36',", true},
    {"kubernetes: '1.33',"},
    {"kubernetes: '1.35', (featureGates: {SchedulerAsyncPreemption: false},)", true},
    {"kubernetes: '1.37', (featureGates: {SchedulerAsyncAPICalls: true},)", true},
    {R"(kubernetes: '1.36', featureGates: {GenericWorkload: true, GangScheduling: true,
          (WorkloadAwarePreemption: true,|) (TopologyAwareWorkloadScheduling: true,|)
          (SchedulerAsyncPreemption: false)},)",
     true},
    {R"(kubernetes: '1.37', featureGates: {GenericWorkload: true,
          (TopologyAwareWorkloadScheduling: true|)},)",
     true},
}};

std::uint64_t view_hash(const World& world) {
  JsonWriter out;
  write_view(out, world);
  return stable_hash(out.take());
}

// Changes whenever anything does that a decision could depend on.
std::uint64_t change_count(const World& world) {
  std::uint64_t count = 0;
  for (const Symbol kind : world.objects().kinds()) count += world.objects().version_of(kind);
  for (const NodeInfo& row : world.scheduler().state().cache.rows()) count += row.generation;
  return count;
}

class Run {
 public:
  Run(std::uint64_t seed, Counts& counts, std::function<void(World&)> tamper)
      : author_(seed),
        rng_(~seed),
        traced_(has_trace(seed)),
        counts_(counts),
        tamper_(std::move(tamper)) {
    const Lane& lane = kLanes.at(seed % kLanes.size());
    settings_ = std::make_shared<const std::string>(
        write(cat("{apiVersion: schedscope/v1, kind: Scenario, ", lane.settings,
                  seed % 2 == 0 ? "controllers: []," : "", "<settings>}")));
    cluster_ = write_cluster(lane.has_devices, seed % 101 == 100);
  }

  void play(int steps) {
    const auto text = std::make_shared<const std::string>(scenario_text());
    scenario_ = std::make_shared<Scenario>(*decode_scenario(text, *text));
    world_.emplace(scenario_);
    play_step();
    while (std::ssize(steps_) < steps && !is_in_a_loop()) {
      if (add_step()) play_step();
    }
    counts_.loops += is_in_a_loop() ? 1 : 0;
    check_seeks();
  }

  std::string scenario_text() const {
    return cat(settings_->substr(0, settings_->size() - 1), ",\n\"cluster\":[\n", cluster_,
               "],\n\"steps\":[\n", join(steps_, ",\n"), "]}");
  }

 private:
  // Pods can preempt and replace each other forever, as in Kubernetes. Playing on would show
  // nothing new.
  bool is_in_a_loop() const {
    constexpr std::uint64_t kMostMoves = 30'000;
    return moves_ >= kMostMoves;
  }

  std::string write(std::string_view text, std::uint32_t number = 0) {
    return author_.write(text, {}, number).value();
  }

  // A large one has enough nodes to be sampled.
  std::string write_cluster(bool has_devices, bool is_large) {
    std::vector<std::string> objects{write("<basics>")};
    const std::uint32_t nodes = is_large ? 101 + rng_.below(50) : 2 + rng_.below(5);
    for (std::uint32_t i = 0; i < nodes; ++i) objects.push_back(write("<node>", i));
    if (has_devices) objects.push_back(write("<deviceClass>"));
    return join(objects, ",\n");
  }

  // A step that is refused would end the run, so each is first tried on a copy.
  bool add_step() {
    const bool has_gangs = scenario_->behaviour.pod_groups;
    const auto step = author_.write(has_gangs ? "(<step>|<step>|<gangStep>)" : "<step>",
                                    world_->objects(), rng_.below(6));
    if (!step) return false;
    const std::string& text = steps_.emplace_back(*step);
    scenario_->steps.push_back(decode_step(text, scenario_->behaviour, scenario_->warnings));
    try {
      Trace untraced;
      World(*world_).advance(untraced);
    } catch (const InputError&) {
      scenario_->steps.pop_back();
      steps_.pop_back();
      return false;
    }
    ++counts_.steps;
    return true;
  }

  void play_step() {
    while (move()) {
      if (is_in_a_loop()) return;
      if (rng_.below(32) == 0) views_[moves_] = view_hash(*world_);
    }
    check_places(*world_);
    check_devices(*world_);
    check_sleepers();
    check_resting_groups(*world_);
  }

  bool move() {
    const Scheduler& scheduler = world_->scheduler();
    const std::int64_t cycle = scheduler.queue().cycle();
    const auto opinion = opinion_of_next_pod();
    Trace trace(traced_);
    if (!world_->advance(trace)) return false;
    ++moves_;
    ++counts_.moves;
    if (tamper_) tamper_(*world_);
    if (scheduler.queue().cycle() != cycle && opinion) {
      check_decision(*opinion, trace);
    } else if (scheduler.queue().cycle() != cycle) {
      counts_.members_placed += check_group_cycle(*world_, cycle);
      next_start_ = scheduler.next_start_node_index();
    }
    if (const auto count = change_count(*world_); std::exchange(changes_, count) != count) {
      changed_at_ = world_->now();
    }
    check_node_infos(*world_);
    check_indexes(*world_);
    check_places(*world_);
    wake_ups_.check(*world_, counts_.wake_ups);
    return true;
  }

  std::optional<SecondOpinion> opinion_of_next_pod() const {
    const Scheduler& scheduler = world_->scheduler();
    const bool step_is_over =
        scenario_->steps[world_->step()].wait == 0 && world_->step() + 1 == scenario_->steps.size();
    if (scheduler.is_in_cycle() || !scheduler.queue().can_pop() || step_is_over ||
        world_->has_controller_due_now() || !scheduler.queue().next_group().empty()) {
      return std::nullopt;
    }
    const PodQueues& queues = scheduler.queue().queues();
    const auto& line = queues.active_q().empty() ? queues.backoff_q() : queues.active_q();
    return SecondOpinion(settings_, *world_, *queues.at(line.begin()->pod).pod, next_start_);
  }

  void check_decision(const SecondOpinion& opinion, const Trace& trace) {
    const Scheduler::Attempt* attempt = world_->scheduler().attempt_of(opinion.pod);
    if (!attempt || attempt->cycle != world_->scheduler().queue().cycle()) return;  // Skipped.
    if (attempt->assumed) check_room(*world_, *attempt->assumed);
    opinion.compare(*attempt, trace);
    next_start_ = opinion.next_start;
    ++counts_.decisions;
    counts_.placements += attempt->assumed ? 1 : 0;
    counts_.preemptions += attempt->failure && !attempt->failure->victims.empty() ? 1 : 0;
  }

  // The flush, and then the longest backoff, have come for every pod since anything last changed.
  void check_sleepers() const {
    if (world_->now() - changed_at_ < 7 * kMinute) return;
    const PodQueues& queues = world_->scheduler().queue().queues();
    world_->objects().each<Pod>([&](const Pod& pod) {
      const QueuedPodInfo* info = queues.find(pod.uid);
      if (!info || !info->is_in_unschedulable_pods() || pod.is_terminating()) return;
      if (!pod.spec->pod_group.empty()) return;  // Its group may hold it back.
      const SecondOpinion opinion(settings_, *world_, pod, 0);
      require(opinion.is_gated || opinion.decision.failure, "no pod that fits sleeps on");
    });
  }

  // The timeline plays the scenario's text, with a trace, and seeks without one.
  void check_seeks() {
    const auto text = std::make_shared<const std::string>(scenario_text());
    Timeline timeline(decode_scenario(text, *text));
    while (timeline.advance() && timeline.frames().back().ticks <= moves_) {
    }
    // Only now, since a step's last frame grows when the next step begins.
    std::vector<std::size_t> known;
    for (std::size_t frame = 0; frame < timeline.frames().size(); ++frame) {
      if (views_.contains(timeline.frames()[frame].ticks)) known.push_back(frame);
    }
    require(is_in_a_loop() || view_hash(timeline.head()) == view_hash(*world_),
            "a replay ends as playing did");
    for (int i = 0; i < 4 && !known.empty(); ++i, ++counts_.seeks) {
      const std::size_t frame = known[rng_.below(known.size())];
      require(view_hash(timeline.world_at(frame)) == views_.at(timeline.frames()[frame].ticks),
              "a seek gives the state that playing did");
    }
  }

  Author author_;
  Rng rng_;
  bool traced_;
  Counts& counts_;
  std::function<void(World&)> tamper_;

  std::shared_ptr<const std::string> settings_;
  std::string cluster_;
  std::deque<std::string> steps_;  // The scenario's steps point into these.
  std::shared_ptr<Scenario> scenario_;
  std::optional<World> world_;
  WakeUpCheck wake_ups_;

  std::uint64_t moves_ = 0;
  std::map<std::uint64_t, std::uint64_t> views_;  // Hashes, by moves made.
  std::size_t next_start_ = 0;
  std::uint64_t changes_ = 0;
  Millis changed_at_ = 0;
};

}  // namespace

std::optional<Finding> simulate(std::uint64_t seed, int steps, Counts& counts,
                                const std::function<void(World&)>& tamper) {
  Run run(seed, counts, tamper);
  try {
    run.play(steps);
    return std::nullopt;
  } catch (const std::exception& broken) {
    return Finding{broken.what(), run.scenario_text()};
  }
}

}  // namespace schedscope::simulation
