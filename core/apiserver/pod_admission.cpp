#include "apiserver/pod_admission.h"

#include <nlohmann/json.hpp>

#include "api/policies.h"
#include "apiserver/limit_ranges.h"
#include "manifest/pod_spec.h"
#include "manifest/resource_lists.h"

namespace schedscope {
namespace {

void default_container(const Field& container, bool host_network) {
  for (const auto& [name, limit] : container["resources"]["limits"].entries()) {
    container["resources"].ensure("requests").json().emplace(name, limit.json());
  }
  if (!host_network) return;
  for (const Field& port : container["ports"].items()) {
    if (port["hostPort"].integer() == 0 && port["containerPort"]) {
      port.json()["hostPort"] = port["containerPort"].json();
    }
  }
}

void default_pod_level_requests(const Field& spec) {
  const Field resources = spec["resources"];
  if (resources && !spec.behaviour().pod_level_resources) {
    resources.warn("this release drops pod-level resources");
    spec.json().erase("resources");
    return;
  }
  if (resources["limits"].entries().empty()) return;
  Json& requests = resources.ensure("requests").json();
  const ResourceList containers = peak_container_requests(decode_containers(spec));
  for (const Symbol name : {kCpu, kMemory}) {
    if (const auto sum = containers.find(name))
      requests.emplace(name.view(), format_quantity(name, *sum));
  }
  for (const auto& [name, limit] : resources["limits"].entries())
    requests.emplace(name, limit.json());
}

void set_defaults(const Field& spec) {
  const bool host_network = spec["hostNetwork"].flag();
  for (const std::string_view list : {"initContainers", "containers"}) {
    for (const Field& container : spec[list].items()) default_container(container, host_network);
  }
  default_pod_level_requests(spec);
  if (spec["schedulerName"].text().empty()) spec.json()["schedulerName"] = kDefaultScheduler.view();
  if (!spec["terminationGracePeriodSeconds"]) spec.json()["terminationGracePeriodSeconds"] = 30;
}

void admit_priority(const Field& spec, const ObjectStore& objects) {
  const Field name = spec["priorityClassName"];
  const PriorityClass* chosen = nullptr;
  if (name.text().empty()) {
    objects.each<PriorityClass>([&](const PriorityClass& each) {
      if (each.is_global_default && (!chosen || each.value < chosen->value)) chosen = &each;
    });
  } else {
    chosen = objects.find<PriorityClass>(name.text()).get();
    if (!chosen && !system_priority(name.text())) {
      name.fail(
          cat("no PriorityClass with name ", name.text(), " was found; add one to the input"));
    }
  }
  const std::int32_t value = chosen ? chosen->value : system_priority(name.text()).value_or(0);
  const std::string_view policy = !chosen || chosen->may_preempt ? "PreemptLowerPriority" : "Never";
  if (spec["priority"].int32(value) != value) {
    spec["priority"].fail(cat("priority comes from the PriorityClass, which gives ", value,
                              "; remove this field and set priorityClassName"));
  }
  if (spec["preemptionPolicy"] && spec["preemptionPolicy"].text() != policy) {
    spec["preemptionPolicy"].fail(cat("preemptionPolicy comes from the PriorityClass, which gives ",
                                      policy, "; set it there instead"));
  }
  if (chosen) spec.json()["priorityClassName"] = chosen->name();
  spec.json()["priority"] = value;
  spec.json()["preemptionPolicy"] = policy;
}

constexpr std::string_view kDefaultTolerations =
    R"([{"effect":"NoExecute","key":"node.kubernetes.io/not-ready","operator":"Exists",)"
    R"("tolerationSeconds":300},)"
    R"({"effect":"NoExecute","key":"node.kubernetes.io/unreachable","operator":"Exists",)"
    R"("tolerationSeconds":300}])";

void add_default_tolerations(const Field& spec) {
  static const Json defaults = parse_json(kDefaultTolerations);
  for (const Json& toleration : defaults) {
    const auto& key = toleration["key"].get_ref<const std::string&>();
    const bool has_own = std::ranges::any_of(spec["tolerations"].items(), [&](const Field& item) {
      const std::string_view effect = item["effect"].text();
      return (key == item["key"].text() || item["key"].text().empty()) &&
             (effect.empty() || effect == "NoExecute");
    });
    if (!has_own) spec.json()["tolerations"].push_back(toleration);
  }
}

std::vector<Toleration> decode_default_tolerations(const Document& model) {
  Json list = parse_json(kDefaultTolerations);
  Document document{list, model.behaviour, model.warnings};
  return decode_tolerations(Field(document));
}

// Whether `wide` tolerates all that `narrow` does, and for as long, as admission judges it.
bool is_superset(const Json& wide, const Json& narrow) {
  const auto text = [](const Json& toleration, const char* key) {
    const Json& value = json_at(toleration, {key});
    return value.is_string() ? value.get<std::string>() : std::string();
  };
  if (wide == narrow) return true;
  const bool any_value = text(wide, "operator") == "Exists";
  const std::string effect = text(wide, "effect");
  const Json& seconds = json_at(wide, {"tolerationSeconds"});
  const Json& narrow_seconds = json_at(narrow, {"tolerationSeconds"});
  return (text(wide, "key") == text(narrow, "key") || (text(wide, "key").empty() && any_value)) &&
         (effect.empty() || effect == text(narrow, "effect")) &&
         (effect != "NoExecute" || seconds.is_null() ||
          (!narrow_seconds.is_null() && narrow_seconds <= seconds)) &&
         (any_value ||
          (text(narrow, "operator") == "Equal" && text(wide, "value") == text(narrow, "value")));
}

// Of both lists, only the tolerations that no other one covers stay.
void merge_tolerations(const Field& spec, const Json& added) {
  Json all = Json::array();
  for (const Field& own : spec["tolerations"].items()) all.push_back(own.json());
  for (const Json& toleration : added) all.push_back(toleration);
  Json merged = Json::array();
  for (auto at = all.begin(); at != all.end(); ++at) {
    const auto covers = [&](const Json& other) { return is_superset(other, *at); };
    const auto exceeds = [&](const Json& other) { return other != *at && covers(other); };
    if (std::none_of(merged.begin(), merged.end(), covers) &&
        std::none_of(std::next(at), all.end(), exceeds))
      merged.push_back(*at);
  }
  spec.json()["tolerations"] = std::move(merged);
}

void admit_runtime_class(const Field& spec, const ObjectStore& objects) {
  const Field name = spec["runtimeClassName"];
  const auto runtime = name ? objects.find<RuntimeClass>(name.text()) : nullptr;
  if (name && !runtime) name.fail(cat("RuntimeClass ", quote(name.text()), " not found; add one"));
  const ResourceList stated = decode_resource_list(spec["overhead"]);
  if (!stated.empty() && (!runtime || stated != runtime->overhead)) {
    spec["overhead"].fail("overhead comes from the RuntimeClass; remove it and set it there");
  }
  if (!runtime) return;

  Json source = parse_json(*runtime->source);
  if (!runtime->overhead.empty()) spec.json()["overhead"] = source["overhead"]["podFixed"];
  for (const auto& [key, value] : json_at(source, {"scheduling", "nodeSelector"}).items()) {
    const Field own = spec.ensure("nodeSelector")[key];
    if (own && own.json() != value) {
      own.fail(cat(runtime->title(), " needs this to be ", value.dump(), "; remove one of them"));
    }
    spec.json()["nodeSelector"][key] = value;
  }
  if (source.contains("scheduling")) merge_tolerations(spec, source["scheduling"]["tolerations"]);
}

void merge_label_keys(const Field& term, const Labels& labels) {
  const Field selector = term["labelSelector"];
  if (!selector) return;
  for (const bool match : {true, false}) {
    for (const Field& key : term[match ? "matchLabelKeys" : "mismatchLabelKeys"].items()) {
      const auto value = labels.find(key.symbol());
      if (!value) continue;
      selector["matchExpressions"].items();  // Refuses anything but a list.
      selector.json()["matchExpressions"].push_back({{"key", key.text()},
                                                     {"operator", match ? "In" : "NotIn"},
                                                     {"values", Json::array({value->view()})}});
    }
  }
}

void merge_all_label_keys(const Field& spec, const Labels& labels) {
  for (const std::string_view side : {"podAffinity", "podAntiAffinity"}) {
    const Field rules = spec["affinity"][side];
    for (const Field& term : rules["requiredDuringSchedulingIgnoredDuringExecution"].items()) {
      merge_label_keys(term, labels);
    }
    for (const Field& item : rules["preferredDuringSchedulingIgnoredDuringExecution"].items()) {
      merge_label_keys(item["podAffinityTerm"], labels);
    }
  }
  if (!spec.behaviour().server_merges_spread_label_keys) return;
  for (const Field& item : spec["topologySpreadConstraints"].items())
    merge_label_keys(item, labels);
}

bool is_resized(const Pod& old, const Review& review) {
  if (review.objects.all(LimitRange::kKind).empty()) return false;
  return !std::ranges::equal(old.spec->containers, decode_containers(review.root["spec"]),
                             [](const Container& a, const Container& b) {
                               return a.requests == b.requests && a.limits == b.limits;
                             });
}

void default_and_admit(const Review& review, const Field& spec, bool adds_tolerations) {
  set_defaults(spec);
  if (review.admits) {
    apply_limit_ranges(spec, review.metadata.ns, review.objects);
    admit_priority(spec, review.objects);
  } else if (review.old) {
    if (is_resized(*as<Pod>(review.old), review))
      check_limit_ranges(spec, review.metadata.ns, review.objects);
  } else if (spec["priorityClassName"] && !spec["priority"]) {
    spec["priorityClassName"].warn("a pod with a uid skips admission, so its priority is 0");
  }
  if (adds_tolerations) add_default_tolerations(spec);
  if (review.admits) {
    admit_runtime_class(spec, review.objects);
    merge_all_label_keys(spec, review.metadata.labels);
  }
}

}  // namespace

void prepare_pod(const Review& review) {
  default_and_admit(review, review.root.ensure("spec"), !review.root.document().from_cluster);
}

std::shared_ptr<PodSpec> decode_prepared_spec(const Field& spec, Symbol ns) {
  auto decoded = std::make_shared<PodSpec>(decode_pod_spec(spec, ns));
  decoded->source = json_text(spec.json());
  return decoded;
}

std::shared_ptr<PodSpec> admit_pod_spec(const Review& review) {
  const Field spec = review.root.ensure("spec");
  const bool gets_defaults = !spec.document().from_cluster;
  // Most pods have only these, which are a fifth of the work if they go through the tree.
  const bool has_only_defaults = gets_defaults && !spec["tolerations"] && !spec["runtimeClassName"];
  if (has_only_defaults) spec.json().erase("tolerations");
  default_and_admit(review, spec, gets_defaults && !has_only_defaults);
  auto decoded = decode_prepared_spec(spec, review.metadata.ns);
  if (has_only_defaults) {
    static const std::vector<Toleration> defaults = decode_default_tolerations(spec.document());
    decoded->tolerations = defaults;
    decoded->source.pop_back();
    decoded->source = cat(decoded->source, R"(,"tolerations":)", kDefaultTolerations, '}');
  }
  return decoded;
}

bool reads_own_labels(std::string_view spec_json) {
  return spec_json.find("LabelKeys") != std::string_view::npos;
}

}  // namespace schedscope
