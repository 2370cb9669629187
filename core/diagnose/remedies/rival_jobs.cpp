#include "diagnose/remedies/rival_jobs.h"

#include "base/sort.h"
#include "controllers/ownership.h"
#include "diagnose/blockers/survey.h"
#include "diagnose/manifests.h"
#include "diagnose/owner.h"
#include "diagnose/shell.h"

namespace schedscope {
namespace {

constexpr std::size_t kMostRivals = 3;

using Side = Standoff::Side;

struct KnownStandoffs {
  std::optional<std::map<std::string, Side>> partly_placed;
  std::map<std::string, std::optional<Standoff>> by_job;
};

// Operators of training jobs name their kinds so, too: PyTorchJob, MPIJob.
bool is_of_a_job(const Pod& pod) {
  return pod.controller && pod.controller->kind.view().ends_with("Job");
}

std::map<std::string, Side> partly_placed_jobs(const ObjectStore& objects) {
  std::map<std::string, Side> jobs;
  for (const auto& [key, object] : objects.all(Pod::kKind)) {
    const PodRef pod = as<Pod>(object);
    if (!is_of_a_job(*pod) || !is_active(*pod)) continue;
    Side& side = jobs[id_of_owner(*pod)];
    side.job = {pod->controller->kind, pod->controller->api_version, pod->controller->name};
    side.ns = pod->ns;
    (pod->is_assigned() ? side.placed : side.waiting).push_back(pod);
  }
  std::erase_if(jobs, [](const auto& entry) {
    return entry.second.placed.empty() || entry.second.waiting.empty();
  });
  return jobs;
}

// Whether `holder` has some of the resource on a node that a waiting pod of `other` would take.
bool holds_for(const Side& holder, const Side& other, Symbol resource, const ObjectStore& objects) {
  const PodSpec& wanting = *other.waiting.front()->spec;
  return wanting.request.total.get(resource) > 0 &&
         std::ranges::any_of(holder.placed, [&](const PodRef& pod) {
           const NodeRef node = objects.find<Node>(pod->node_name.view());
           return pod->request().total.get(resource) > 0 && node && wanting.accepts(*node);
         });
}

Json removal_of(std::span<const Side> jobs) {
  Json steps = Json::array();
  for (const Side& job : jobs) {
    for (const auto* pods : {&job.waiting, &job.placed}) {
      for (const PodRef& pod : *pods) add_removal(steps, *pod);
    }
  }
  return steps;
}

bool makes_room(Sandbox& sandbox, std::span<const Side> leaving, const Side& job) {
  const Effects& effects = sandbox.effects_of(in_one_go(removal_of(leaving)));
  return std::ranges::all_of(
      job.waiting, [&](const PodRef& pod) { return effects.placed->by_pod.contains(pod->key); });
}

std::optional<Standoff> find_standoff(LoadedCluster& cluster, const Side& own, Symbol resource,
                                      const std::map<std::string, Side>& jobs) {
  const ObjectStore& objects = cluster.objects();
  std::vector<Side> rivals;
  for (const auto& [title, other] : jobs) {
    if (&other != &own && holds_for(other, own, resource, objects) &&
        holds_for(own, other, resource, objects))
      rivals.push_back(other);
  }
  // The one that has got least far loses least.
  sort_stably(rivals, {}, [](const Side& side) { return side.placed.size(); });
  for (std::size_t count = 1; count <= std::min(rivals.size(), kMostRivals); ++count) {
    if (!makes_room(cluster.sandbox(), std::span(rivals).first(count), own)) continue;
    rivals.resize(count);
    return Standoff{resource, own, std::move(rivals)};
  }
  return std::nullopt;
}

Reason progress_of(const Side& side) {
  return Reason("Standoff.Progress")
      .with("kind", side.job.kind)
      .with("job", object_key(side.ns, side.job.name))
      .with("placed", side.placed.size())
      .with("all", side.placed.size() + side.waiting.size());
}

}  // namespace

const Standoff* standoff_of(LoadedCluster& cluster, const Pod& pod, const Survey& survey) {
  if (!is_of_a_job(pod) || survey.groups.empty()) return nullptr;
  KnownStandoffs& known = cluster.sandbox().notes().get<KnownStandoffs>();
  if (!known.partly_placed) known.partly_placed = partly_placed_jobs(cluster.objects());
  const auto own = known.partly_placed->find(id_of_owner(pod));
  if (own == known.partly_placed->end()) return nullptr;
  const auto [found, is_new] = known.by_job.try_emplace(own->first);
  if (is_new) {
    const Cache& cache = cluster.world().scheduler().state().cache;
    // Where both a device and cpu are short, the device is the one to name.
    const auto lacks = shortfalls_on(pod, *cache.find_node(survey.groups.front().nearest().name));
    const auto scarce = std::ranges::find_if(lacks, is_extended_resource, &Shortfall::resource);
    if (!lacks.empty())
      found->second = find_standoff(cluster, own->second,
                                    (scarce == lacks.end() ? lacks.front() : *scarce).resource,
                                    *known.partly_placed);
  }
  return found->second ? &*found->second : nullptr;
}

Note note_on(const Standoff& standoff) {
  std::vector<Reason> jobs{progress_of(standoff.own)};
  std::ranges::transform(standoff.rivals, std::back_inserter(jobs), progress_of);
  return {
      .topic = "jobs",
      .message = Reason("Standoff.Finding").with("jobs", jobs).with("resource", standoff.resource),
      .is_finding = true,
      .details = {Reason("Standoff.Outlook"), Reason("Standoff.WayOut"), Reason("Standoff.Gangs")}};
}

std::optional<Remedy> suspend_rivals(const Standoff& standoff, const ObjectStore& objects) {
  Remedy remedy{"suspend-job", cost::kTweak};
  const Json patch = json_field("spec", json_field("suspend", true));
  std::vector<std::string> names;
  for (const Side& rival : standoff.rivals) {
    if (rival.job.kind != Job::kKind || !is_built_in(rival.job)) return std::nullopt;
    names.push_back(object_key(rival.ns, rival.job.name));
    if (const auto job = objects.find<Job>(names.back()))
      remedy.steps.push_back(patch_step(*job, patch));
    remedy.commands.push_back(
        patching_command(kubectl_target("job", rival.ns, rival.job.name), patch));
  }
  add_all(remedy.steps, removal_of(standoff.rivals));
  remedy.summary =
      Reason("Standoff.Suspend").with("jobs", names).with("own", standoff.own.job.name);
  remedy.side_effects = {Reason("Standoff.LosesWork").with("own", standoff.own.job.name)};
  return remedy;
}

}  // namespace schedscope
