// Holds all of core/fast to the plain rules, on random clusters, pods and profiles.

#include "fast/kept_answers.h"
#include "fast/scorers.h"
#include "plugins/drafts.h"
#include "scheduler/node_choice.h"
#include "scheduler/node_search.h"

namespace schedscope::test {
namespace {

constexpr const char* kRequired = "requiredDuringSchedulingIgnoredDuringExecution";
constexpr const char* kPreferred = "preferredDuringSchedulingIgnoredDuringExecution";

class RandomCluster {
 public:
  // An odd one has things that are unusual enough for a fast path to decline.
  RandomCluster(std::uint64_t seed, bool is_odd) : rng_(seed), is_odd_(is_odd) {}

  Story story() {
    Story story{.settings = settings()};
    const std::uint32_t nodes = one_in(4) ? 130 + rng_.below(140) : 1 + rng_.below(30);
    for (std::uint32_t i = 0; i < nodes; ++i) story.cluster.push_back(random_node(cat('n', i)));
    for (std::uint32_t i = rng_.below(40); i > 0; --i) {
      story.cluster.push_back(random_pod(cat("placed", i)).on(cat('n', rng_.below(nodes))));
    }
    // No profile has this name, so they stay for the test to ask about.
    for (int i = 0; i < 8; ++i) {
      story.cluster.push_back(random_pod(cat("asked", i)).spec(R"({"schedulerName": "nobody"})"));
    }
    return story;
  }

 private:
  bool one_in(std::uint32_t count) { return rng_.below(count) == 0; }
  bool rarely() { return is_odd_ && one_in(12); }
  std::string any(std::initializer_list<const char*> choices) {
    return choices.begin()[rng_.below(choices.size())];
  }

  std::string settings() {
    Json strategy{{"type", any({"LeastAllocated", "MostAllocated"})}};
    for (const char* name : {"cpu", "memory"}) {
      strategy["resources"].push_back({{"name", name}, {"weight", 1 + rng_.below(3)}});
    }
    Json all{{"kubernetes", known_releases()[rng_.below(known_releases().size())].name}};
    all["scheduler"]["profiles"][0]["pluginConfig"][0] = {
        {"name", "NodeResourcesFit"}, {"args", {{"scoringStrategy", strategy}}}};
    all["scheduler"]["profiles"][0]["plugins"]["score"]["enabled"][0] = {
        {"name", "NodeResourcesFit"}, {"weight", 1 + rng_.below(5)}};
    if (is_odd_ && one_in(4)) {
      Json& args = all["scheduler"]["profiles"][0]["pluginConfig"][1];
      args["name"] = "NodeAffinity";
      args["args"]["addedAffinity"][kRequired]["nodeSelectorTerms"][0] = node_term();
    }
    return all.dump();
  }

  Json amounts(std::uint32_t most) {
    Json all = Json::object();
    if (!one_in(9)) all["cpu"] = cat(1 + rng_.below(most), 'm');
    if (!one_in(9)) all["memory"] = cat(1 + rng_.below(most), "Mi");
    if (one_in(3)) all["example.com/gpu"] = cat(rng_.below(most / 1000 + 1));
    if (rarely()) all[any({"example.com/fpga", "ephemeral-storage"})] = "1";
    return all;
  }

  Draft random_node(const std::string& name) {
    Draft draft = node(name).label("disk", any({"ssd", "hdd", "none"}));
    if (!rarely()) draft = draft.label("zone", any({"a", "b", "c"}));
    Json& json = draft.json;
    json["status"]["allocatable"].update(amounts(8000));
    if (one_in(8)) json["status"]["allocatable"]["pods"] = "1";
    if (rarely()) json["status"]["allocatable"]["memory"] = any({"0", "1Ei"});
    if (rarely()) json["status"]["images"][0] = {{"names", {"app:1"}}, {"sizeBytes", 900'000'000}};
    json["spec"]["unschedulable"] = one_in(10);
    for (const char* key : {"batch", "gpu"}) {
      if (!one_in(7)) continue;
      json["spec"]["taints"].push_back(
          {{"key", key}, {"effect", rarely() ? "PreferNoSchedule" : "NoSchedule"}});
    }
    return draft;
  }

  Json node_term() {
    if (rarely()) {
      return Json::parse(
          R"({"matchFields": [{"key": "metadata.name", "operator": "NotIn", "values": ["n0"]}]})");
    }
    Json term;
    for (std::uint32_t i = 1 + rng_.below(2); i > 0; --i) {
      term["matchExpressions"].push_back({{"key", any({"zone", "disk", "kubernetes.io/hostname"})},
                                          {"operator", any({"In", "NotIn", "NotIn"})},
                                          {"values", {any({"a", "b"}), any({"ssd", "n1"})}}});
    }
    return term;
  }

  Json pod_term(const char* key) {
    Json term{{"topologyKey", key}};
    term["labelSelector"]["matchLabels"]["app"] = any({"x", "y", "z"});
    return term;
  }

  Draft random_pod(const std::string& name) {
    const auto topology_key = [&] { return one_in(2) ? "zone" : "kubernetes.io/hostname"; };
    Draft draft = pod(name).label("app", any({"x", "y", "z"}));
    Json& spec = draft.json["spec"];
    spec["containers"][0]["resources"] = {{"limits", amounts(one_in(6) ? 9000 : 2000)}};
    if (one_in(5)) spec["containers"][0]["ports"][0] = {{"containerPort", 80}, {"hostPort", 80}};
    if (one_in(3)) spec["tolerations"][0] = {{"key", any({"batch", ""})}, {"operator", "Exists"}};
    if (one_in(6)) spec["nodeSelector"]["disk"] = "ssd";
    while (one_in(4)) {
      spec["affinity"]["nodeAffinity"][kRequired]["nodeSelectorTerms"].push_back(node_term());
    }
    while (one_in(3)) {
      spec["affinity"]["nodeAffinity"][kPreferred].push_back(
          {{"weight", 1 + rng_.below(100)}, {"preference", node_term()}});
    }
    while (one_in(6))
      spec["affinity"]["podAffinity"][kRequired].push_back(pod_term(topology_key()));
    if (one_in(6)) spec["affinity"]["podAntiAffinity"][kRequired][0] = pod_term(topology_key());
    for (const char* key : {"zone", "kubernetes.io/hostname"}) {
      if (!one_in(3)) continue;
      Json constraint = pod_term(key);
      constraint["maxSkew"] = 1 + rng_.below(2);
      constraint["whenUnsatisfiable"] = any({"DoNotSchedule", "ScheduleAnyway"});
      if (constraint["whenUnsatisfiable"] == "DoNotSchedule" && one_in(3))
        constraint["minDomains"] = 4;
      spec["topologySpreadConstraints"].push_back(constraint);
    }
    return draft;
  }

  Rng rng_;
  bool is_odd_;
};

using Rejections = std::vector<std::pair<const NodeInfo*, FilterResult>>;

Rejections spelled_out(const NodeToStatus& rejected) {
  Rejections all;
  for (const auto& entry : rejected.entries)
    all.emplace_back(entry.node, rejected.result_of(entry));
  return all;
}

// Which fast paths gave an answer of their own, so that none goes untested by always declining.
using Answered = std::set<std::string>;

void compare_each_filter(const Cycle& cycle, NodeSpan nodes, Answered& answered) {
  for (const PluginIndex plugin : cycle.profile.at(Point::Filter)) {
    if (!cycle.runs_filter(plugin)) continue;
    const Symbol name = cycle.profile.plugin(plugin).name();
    CAPTURE(name.str());
    const Cycle alone = cycle.with_only_filter(plugin);
    const FilteredNodes plain = find_nodes_that_pass_filters(alone, {nodes, 0, nodes.size()});
    REQUIRE((spelled_out(cycle.fast_paths()->rejections(alone, nodes).value()) ==
             spelled_out(plain.rejected)));

    CycleState scratch;
    fast::Verdict verdict = fast::kPasses;
    const auto result = fast::block_filter_of(name)(cycle, scratch, {&nodes[0]->id, 1}, &verdict);
    if (result == fast::BlockResult::Filled) answered.insert(cat("filter ", name));
  }
}

std::vector<const NodeInfo*> compare_search(const Cycle& cycle, const NodeWalk& walk) {
  const FilteredNodes plain = find_nodes_that_pass_filters(cycle, walk);
  const FilteredNodes quick = cycle.fast_paths()->filter(cycle, walk).value();
  REQUIRE(quick.feasible == plain.feasible);
  REQUIRE(quick.evaluated == plain.evaluated);
  if (plain.feasible.empty()) REQUIRE((spelled_out(quick.rejected) == spelled_out(plain.rejected)));
  return plain.feasible;
}

void compare_scores(Cycle cycle, NodeSpan nodes, Answered& answered) {
  REQUIRE(cycle.run_pre_score_plugins(nodes).is_success());
  REQUIRE(cycle.fast_paths()->best_nodes(cycle, nodes).positions ==
          highest_scoring_nodes(cycle, nodes).positions);

  std::vector<NodeId> ids;
  for (const NodeInfo* node : nodes) ids.push_back(node->id);
  for (const PluginIndex plugin : cycle.profile.at(Point::Score)) {
    const Symbol name = cycle.profile.plugin(plugin).name();
    const fast::Scorer scorer = fast::scorer_of(name);
    if (!scorer || !cycle.runs_score(plugin)) continue;
    CAPTURE(name.str());
    std::vector<Score> plain(nodes.size());
    REQUIRE(cycle.run_score_plugin(plugin, nodes, plain).is_success());
    std::vector<double> quick(nodes.size() + 1);
    const fast::ScoresResult result = scorer(cycle, ids, quick.data());
    if (result == fast::ScoresResult::Declined) continue;
    answered.insert(cat("score ", name));
    quick.pop_back();
    if (result == fast::ScoresResult::AllEqual) quick.assign(nodes.size(), plain.front());
    REQUIRE(quick == std::vector<double>(plain.begin(), plain.end()));
  }
}

TEST_CASE("every fast path gives what its plain rule gives") {
  Answered answered;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    Rng rng(~seed);
    World world = Rig(RandomCluster(seed, seed % 2 == 1).story()).world();
    world.consult([&](Handle& handle) {
      const NodeSpan nodes = handle.cache().nodes();
      for (const auto& [key, object] : handle.objects.all(Pod::kKind)) {
        const PodRef pod = as<Pod>(object);
        if (pod->is_assigned()) continue;
        CAPTURE(pod->key);
        Cycle cycle(handle, world.scheduler().config().profiles.front(), *pod);
        REQUIRE(cycle.run_pre_filter_plugins().status.is_success());
        compare_each_filter(cycle, nodes, answered);
        compare_scores(cycle, nodes, answered);
        const auto feasible =
            compare_search(cycle, {nodes, rng.below(nodes.size()), 1 + rng.below(nodes.size())});
        if (!feasible.empty()) compare_scores(cycle, feasible, answered);
        // As when PreFilter has named the nodes.
        const std::vector<const NodeInfo*> named(nodes.rbegin(), nodes.rend());
        compare_search(cycle, {named, 0, named.size()});
        if (seed % 3 == 0) handle.state.nominator.set(pod, nodes[rng.below(nodes.size())]->name);
      }
    });
  }
  CHECK(answered == Answered{"filter InterPodAffinity", "filter NodeAffinity", "filter NodePorts",
                             "filter NodeResourcesFit", "filter NodeUnschedulable",
                             "filter PodTopologySpread", "filter TaintToleration",
                             "score DynamicResources", "score ImageLocality", "score NodeAffinity",
                             "score NodeResourcesBalancedAllocation", "score NodeResourcesFit",
                             "score PodTopologySpread", "score TaintToleration",
                             "score VolumeBinding"});
}

// As cycles and events do between two questions.
void change_some_node(Cache& cache, const Pod& model, Uid uid, Rng& rng) {
  const NodeInfo& row = *cache.nodes()[rng.below(cache.nodes().size())];
  const std::uint32_t what = rng.below(6);
  if (what == 0 && !row.pods.empty()) {
    cache.remove_pod(row.pods.front()->uid);
  } else if (what <= 2) {
    const NodeRef like = cache.nodes()[rng.below(cache.nodes().size())]->node;
    auto node = std::make_shared<Node>(*like);
    node->id = what == 1 ? Symbol(cat("new", uid)) : row.name;
    node->key = node->id.str();
    cache.set_node(node);
  } else {
    auto pod = std::make_shared<Pod>(model);
    pod->uid = uid;
    pod->node_name = row.name;
    cache.set_pod(pod);
  }
  cache.take_snapshot();
}

TEST_CASE("pods that are asked about again and again get the plain results while nodes change") {
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    CAPTURE(seed);
    Rng rng(~seed);
    World world = Rig(RandomCluster(seed, seed % 4 == 1).story()).world();
    world.consult([&](Handle& handle) {
      for (Uid turn = 0; turn < 120; ++turn) {
        const PodRef pod = handle.objects.find<Pod>(cat("default/asked", rng.below(4)));
        const NodeSpan nodes = handle.cache().nodes();
        Cycle cycle(handle, world.scheduler().config().profiles.front(), *pod);
        REQUIRE(cycle.run_pre_filter_plugins().status.is_success());
        const auto feasible =
            compare_search(cycle, {nodes, rng.below(nodes.size()), 1 + rng.below(nodes.size())});
        if (!feasible.empty()) {
          REQUIRE(cycle.run_pre_score_plugins(feasible).is_success());
          REQUIRE(cycle.fast_paths()->best_nodes(cycle, feasible).positions ==
                  highest_scoring_nodes(cycle, feasible).positions);
        }
        change_some_node(handle.state.cache, *pod, 10'000 + turn, rng);
      }
    });
  }
}

TEST_CASE("answers are kept once a question keeps coming, and follow each change") {
  struct Question {
    int number = 0;
    static std::size_t hash() { return 0; }
    bool operator==(const Question&) const = default;
  };
  World world = Rig({{node("a"), node("b"), node("c")}}).world();
  world.consult([&](Handle& handle) {
    Cache& cache = handle.state.cache;
    std::vector<NodeId> asked;
    const auto answers_to = [&](int number) {
      asked.clear();
      const auto ask = [&](fast::NodeIds nodes, int* answers) {
        asked.assign(nodes.begin(), nodes.end());
        std::fill_n(answers, nodes.size(), number);
        return true;
      };
      return fast::KeptAnswers<Question, int>::to({number}, cache, ask);
    };
    const auto keep = [&](int number) {
      for (int i = 0; i < 20 && !answers_to(number); ++i) {
      }
    };
    CHECK_FALSE(answers_to(1));
    keep(1);
    CHECK(asked == std::vector<NodeId>{0, 1, 2});
    cache.set_node(cache.rows()[1].node);
    CHECK(answers_to(1)[2] == 1);
    CHECK(asked == std::vector<NodeId>{1});

    CHECK_FALSE(answers_to(2));  // It has the same hash.
    keep(2);
    CHECK(answers_to(2)[0] == 2);
    for (std::size_t i = 0; i <= NodeSummaries::kChangesKept; ++i)
      cache.set_node(cache.rows()[1].node);
    CHECK_FALSE(answers_to(2));
  });
}

TEST_CASE("the fast search leaves a filter that fails to the plain one") {
  World world = Rig({{node("a"), pod("web").spec(R"({"schedulerName": "nobody"})")},
                     {},
                     R"({"scheduler": {"profiles": [{"plugins": {"preFilter": {"disabled": [
                         {"name": "NodeResourcesFit"}]}}}]}})"})
                    .world();
  world.consult([&](Handle& handle) {
    Cycle cycle(handle, world.scheduler().config().profiles.front(),
                *handle.objects.find<Pod>("default/web"));
    std::size_t start = 0;
    CHECK_THAT(find_nodes_that_fit_pod(cycle, start).error.message(),
               Catch::Contains("PreFilterNodeResourcesFit"));
    CHECK_FALSE(cycle.fast_paths()->filter(cycle, {handle.cache().nodes(), 0, 1}));
  });
}

}  // namespace
}  // namespace schedscope::test
