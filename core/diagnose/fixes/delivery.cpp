#include "diagnose/fixes/delivery.h"

#include "controllers/rollout.h"
#include "diagnose/manifests.h"
#include "diagnose/remedies/readmission.h"
#include "diagnose/remedies/strategic_patch.h"
#include "diagnose/shell.h"

namespace schedscope {
namespace {

// What a Job that is made again must lose: the selector and labels that named the old one.
Json job_identity_patch() {
  Json patch;
  patch["spec"]["selector"] = nullptr;
  for (const char* prefix : {"", "batch.kubernetes.io/"}) {
    for (const char* name : {"controller-uid", "job-name"}) {
      patch["metadata"]["labels"][cat(prefix, name)] = nullptr;
      patch["spec"]["template"]["metadata"]["labels"][cat(prefix, name)] = nullptr;
    }
  }
  return patch;
}

Json rolling_update(const char* strategy, const char* field, std::int64_t value) {
  return json_field(strategy, json_field("rollingUpdate", json_field(field, value)));
}

class DeliveryPlanner {
 public:
  DeliveryPlanner(const SpecChange& change, const PodOrigin& origin, const ReplicaCount& replicas,
                  const ObjectStore& objects)
      : change_(change),
        origin_(origin),
        pod_(origin.pod()),
        replicas_(replicas),
        objects_(objects) {}

  std::vector<Delivery> run() const {
    if (change_.in_place) return {in_place()};
    if (!origin_.owner()) return {as_new_pod()};
    const Symbol kind = owner().kind;
    if (!is_built_in(owner())) return by_hand();
    if (kind == Deployment::kKind) return through_deployment();
    if (kind == Job::kKind || kind == kCronJob) return as_new_job();
    if (kind == StatefulSet::kKind) return {through_stateful_set()};
    const auto* daemons = as<DaemonSet>(origin_.workload());
    const bool replaces_pod = daemons && daemons->rolling && !change_.patch.is_null();
    return {through_template({}, !replaces_pod)};
  }

 private:
  const Owner& owner() const { return *origin_.owner(); }
  std::string title() const { return cat(owner().kind, ' ', owner().name); }
  std::string owner_target() const {
    return kubectl_target(owner().kind.view(), pod_.ns, owner().name);
  }
  std::string pod_target() const { return kubectl_target("pod", pod_.ns, pod_.name()); }
  Json template_patch() const {
    if (change_.patch.is_null()) return Json::object();
    return json_field("template", json_field("spec", origin_.for_template(change_.patch)));
  }

  // Admission judges a pod, and not its template, so a changed copy of the pod is what is tried.
  ObjectCopy changed_pod() const {
    if (!origin_.is_outdated()) {
      return copy_of(pod_, change_.patch.is_null()
                               ? Json()
                               : json_field("spec", before_admission(change_.patch)));
    }
    const Json next = parse_json(origin_.successor(change_.patch)->spec->source);
    Json patch = only_fields(next, "priorityClassName runtimeClassName");
    for (const Container& container : pod_.spec->containers) {
      const Json& name = container.name.str();
      Json resources = json_at(find_item(next["containers"], "name", name), {"resources"});
      if (resources.is_null()) continue;
      resources["$patch"] = "replace";
      extend_strategic_patch(patch, container_patch(container, json_field("resources", resources)));
    }
    return copy_of(pod_, json_field("spec", std::move(patch)));
  }

  Delivery in_place() const {
    Delivery way;
    way.script.act(patching_command(pod_target(), json_field("spec", change_.patch)));
    return way;
  }

  Delivery as_new_pod() const {
    Delivery way;
    way.side_effects = {Reason("SideEffect.PodMadeAgain")};
    if (pod_.has_finalizers) {
      way.guard = Reason("Guard.RemovesFinalizers");
      way.script.act(patching_command(pod_target(),
                                      json_field("metadata", json_field("finalizers", nullptr))));
    }
    way.script.replace(changed_pod());
    for (const PodRef& sibling : change_.siblings)
      way.script.replace(copy_of(*sibling, json_field("spec", before_admission(change_.patch))));
    return way;
  }

  std::vector<Delivery> by_hand() const {
    if (change_.patch.is_null()) return {};
    const auto group = split(owner().api_version.view(), "/");
    const std::string resource =
        group.size() > 1 ? cat(owner().kind, '.', group[0]) : owner().kind.str();
    Delivery way;
    way.script.act(cat("kubectl edit ", kubectl_target(resource, pod_.ns, owner().name)));
    way.side_effects = {Reason("SideEffect.EditOwnerByHand")
                            .with("owner", title())
                            .with("patch", json_text(origin_.for_template(change_.patch)))};
    return {way};
  }

  std::vector<Delivery> to_this_pod_alone() const {
    if (change_.patch != only_fields(change_.patch, "tolerations schedulingGates")) return {};
    Delivery way = in_place();
    way.side_effects = {Reason("SideEffect.OnlyThisPod").with("owner", title())};
    return {way};
  }

  std::vector<Delivery> as_new_job() const {
    const auto* job = as<Job>(origin_.workload());
    const std::string& name = pod_.controller->name;
    // Stopping work that is under way is no fix.
    if (replicas_.placed > 0) return to_this_pod_alone();
    const bool has_done_work = replicas_.succeeded > 0 || (job && job->stated.succeeded > 0);
    Delivery way;
    way.side_effects = {Reason("SideEffect.JobMadeAgain").with("job", name)};
    if (has_done_work) way.guard = Reason("Guard.RepeatsFinishedWork").with("job", name);
    way.script.check(changed_pod());
    if (owner().kind == kCronJob) {
      way.script.save("cronjob", pod_.ns, owner().name);
      way.script.act(patching_command(
          owner_target(),
          json_field("spec", json_field("jobTemplate", json_field("spec", template_patch())))));
    }
    const bool has_own_selector =
        job && json_member(json_member(*job->source, "spec"), "manualSelector") == "true";
    way.script.replace({"job", pod_.ns, name, has_own_selector ? Json() : job_identity_patch(),
                        json_field("spec", template_patch()),
                        has_done_work ? "" : "/status/succeeded"});
    return {way};
  }

  // A rollout stalls where a new pod needs the room of an old one, so later ways stop old ones
  // first.
  std::vector<Delivery> through_deployment() const {
    const auto* deployment = as<Deployment>(origin_.workload());
    std::vector<Delivery> ways;
    const auto offer = [&](Json strategy, const Reason& effect) {
      const bool stops_pods_first =
          !strategy.empty() ||
          (deployment && (!deployment->rolling || max_surge(*deployment) == 0));
      const bool resumes = deployment && deployment->paused;
      if (resumes) strategy["paused"] = false;
      if (strategy.empty() && change_.patch.is_null()) return;
      Delivery way = through_template(std::move(strategy), false, stops_pods_first);
      if (resumes) {
        way.side_effects.push_back(Reason("SideEffect.ResumesRollout").with("owner", title()));
      }
      if (!effect.empty()) way.side_effects.push_back(effect);
      way.cost = 5 * static_cast<int>(ways.size());
      ways.push_back(std::move(way));
    };
    if (deployment || change_.siblings.empty()) offer({}, {});
    if (deployment && !deployment->rolling) return ways;
    if (deployment) {
      const std::int64_t allowed = max_unavailable(*deployment);
      for (const std::int64_t down :
           std::set{allowed + 1, std::max(allowed, replicas_.waiting) + 1}) {
        offer(rolling_update("strategy", "maxUnavailable", down),
              (down < deployment->replicas ? Reason("SideEffect.RaisesMaxUnavailable")
                                           : Reason("SideEffect.AllowsAllUnavailable"))
                  .with("value", down));
      }
    }
    offer(parse_json(R"({"strategy":{"type":"Recreate","rollingUpdate":null}})"),
          Reason("SideEffect.SwitchesToRecreate"));
    return ways;
  }

  // A StatefulSet does not replace a pod that never started, and makes one that is below the
  // partition from its older template.
  Delivery through_stateful_set() const {
    const auto* set = as<StatefulSet>(origin_.workload());
    if (!set || !set->partition) return through_template({}, true);
    const auto place_of = [&](const Pod& pod) {
      const auto ordinal = parse_integer(split(pod.name(), "-").back());
      return std::max<std::int64_t>(0, ordinal.value_or(0) - set->first_ordinal);
    };
    std::int64_t lowest = place_of(pod_);
    for (const PodRef& sibling : change_.siblings) lowest = std::min(lowest, place_of(*sibling));
    if (set->lacks_partition)
      return through_template(rolling_update("updateStrategy", "partition", 0), true);
    if (lowest >= *set->partition) return through_template({}, true);
    Delivery way = through_template(rolling_update("updateStrategy", "partition", lowest), true);
    way.side_effects.push_back(
        Reason("SideEffect.LowersPartition").with("from", *set->partition).with("to", lowest));
    return way;
  }

  Delivery through_template(Json strategy, bool deletes_pod, bool stops_pods_first = true) const {
    Delivery way{std::move(strategy)};
    way.rolls_out = true;
    Json patch = template_patch();
    if (!way.strategy.empty()) patch.update(way.strategy);
    if (stops_pods_first) {
      way.script.save(owner().kind.view(), pod_.ns, owner().name);
      way.script.check(changed_pod());
    }
    if (!patch.empty()) way.script.act(patching_command(owner_target(), json_field("spec", patch)));
    way.side_effects.push_back(Reason(reach_of_rollout()).with("owner", title()));
    if (deletes_pod) delete_pods(way);
    return way;
  }

  ReasonCode reach_of_rollout() const {
    const auto* set = as<StatefulSet>(origin_.workload());
    const auto* daemons = as<DaemonSet>(origin_.workload());
    if (!origin_.workload()) return "SideEffect.ReplacesPodsByStrategy";
    if (set && set->partition > 0) return "SideEffect.ReplacesPodsToPartition";
    if (owner().kind == Deployment::kKind || (set && set->partition) ||
        (daemons && daemons->rolling))
      return "SideEffect.ReplacesAllPods";
    return "SideEffect.ReplacesPodsOnDelete";
  }

  void delete_pods(Delivery& way) const {
    way.deleted.push_back(objects_.find<Pod>(pod_.key));
    if (!change_.siblings.empty()) {
      std::vector<std::string> names;
      std::string command = cat("kubectl delete --ignore-not-found ", pod_target());
      for (const PodRef& sibling : change_.siblings) {
        way.script.save("pod", pod_.ns, sibling->name(), patch_for_copy(*sibling));
        way.deleted.push_back(sibling);
        names.emplace_back(sibling->name());
        command += cat(' ', kubectl_target("pod", {}, sibling->name()));
      }
      way.script.act(std::move(command));
      way.side_effects.push_back(Reason("SideEffect.RestartsPods").with("pods", first_few(names)));
    }
    // By now the controller may have made the pod again, and that one may have a node.
    way.script.act(cat("kubectl delete pods -n ", shell_word(pod_.ns.view()), " --field-selector ",
                       shell_word(cat("metadata.name=", pod_.name(), ",spec.nodeName="))));
  }

  const SpecChange& change_;
  const PodOrigin& origin_;
  const Pod& pod_;
  ReplicaCount replicas_;
  const ObjectStore& objects_;
};

}  // namespace

std::vector<Delivery> deliveries_of(const SpecChange& change, const PodOrigin& origin,
                                    const ReplicaCount& replicas, const ObjectStore& objects) {
  return DeliveryPlanner(change, origin, replicas, objects).run();
}

}  // namespace schedscope
