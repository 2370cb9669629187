// Remedies for the pod's own rules: node selector, affinity and spread.

#include "diagnose/manifests.h"
#include "diagnose/owner.h"
#include "diagnose/remedy.h"
#include "diagnose/survey.h"
#include "diagnose/wording.h"

namespace schedscope {
namespace {

constexpr const char* kRequired = "requiredDuringSchedulingIgnoredDuringExecution";
constexpr const char* kPreferred = "preferredDuringSchedulingIgnoredDuringExecution";

bool is_platform_label(Symbol key) {
  return key.view().ends_with("kubernetes.io/arch") || key.view().ends_with("kubernetes.io/os");
}

// Kubernetes sets these to tell facts, which relabelling would only falsify.
bool is_reserved_label(Symbol key) {
  return key.view().find("kubernetes.io/") != std::string_view::npos ||
         key.view().find("k8s.io/") != std::string_view::npos;
}

bool is_place_label(Symbol key) {
  const std::string_view name = split(key.view(), "/").back();
  return name == "zone" || name == "region" || name == "hostname";
}

std::string without_digits(std::string text) {
  std::erase_if(text, [](char letter) { return letter >= '0' && letter <= '9'; });
  return text;
}

// Names that are numbered apart, as prod1 and prod2 are, differ on purpose.
bool is_slip(std::string_view word, std::string_view meant) {
  const std::string ours = lower_case(word);
  const std::string theirs = lower_case(meant);
  return (ours == theirs || without_digits(ours) != without_digits(theirs)) &&
         slip_for(word, {meant});
}

// Places have names that are much alike (eu-1a and eu-1c, us-east and us-west), so only one wrong
// letter before the last, or two swapped, is taken for a slip.
bool is_slip_of_place(std::string_view word, std::string_view meant) {
  if (word.empty() || meant.empty()) return false;
  std::string ours = lower_case(word);
  std::string theirs = lower_case(meant);
  const auto same = std::ranges::mismatch(ours, theirs).in1 - ours.begin();
  ours.erase(0, same);
  theirs.erase(0, same);
  if (ours.size() == 1 && theirs.size() == 1) return false;
  while (!ours.empty() && theirs.ends_with(ours.back())) {
    ours.pop_back();
    theirs.pop_back();
  }
  const bool is_swap = ours.size() == 2 && std::ranges::is_permutation(ours, theirs);
  return (is_swap || std::max(ours.size(), theirs.size()) <= 1) && is_slip(word, meant);
}

// The one of `labels` that key=value looks like a slip for.
std::optional<Labels::Entry> near_label(Symbol key, Symbol value, const Labels& labels) {
  if (const auto held = labels.find(key)) {
    const bool is_near = is_platform_label(key) ? lower_case(value.view()) == held->view()
                         : is_place_label(key)  ? is_slip_of_place(value.view(), held->view())
                                                : is_slip(value.view(), held->view());
    return is_near ? std::optional(Labels::Entry(key, *held)) : std::nullopt;
  }
  for (const auto& [other, held] : labels) {
    const auto last_part = [](Symbol name) { return split(name.view(), "/").back(); };
    if (held == value && (is_slip(key.view(), other.view()) || last_part(key) == last_part(other)))
      return Labels::Entry(other, held);
  }
  return std::nullopt;
}

// A label that some node has is no slip.
std::optional<Labels::Entry> near_node_label(const Scene& scene, Symbol key, Symbol value) {
  const auto near = near_label(key, value, scene.node.node->labels);
  if (!near) return near;
  const auto& values = scene.world.scheduler().state().cache.column(key).values;
  return std::ranges::count(values, value) > 0 ? std::nullopt : near;
}

void label_node(const Scene& scene, const std::vector<Requirement>& unmet, Remedies& out) {
  const Node& node = *scene.node.node;
  Json labels;
  std::vector<std::string> words;
  for (const Requirement& wanted : unmet) {
    if (wanted.op != Operator::In || wanted.values.empty() || is_reserved_label(wanted.key) ||
        node.labels.has(wanted.key) || wanted.key.view().starts_with('-'))
      return;
    labels[wanted.key.str()] = wanted.values.front().view();
    words.push_back(cat(wanted.key, '=', wanted.values.front()));
  }
  if (words.empty()) return;
  Remedy remedy{"label-node", cost::kOperation + 5,
                cat("label ", node.id, " with ", join(words, ", "))};
  remedy.side_effects = {"Do so only if the label is true of that node."};
  remedy.commands = {cat("kubectl label ", kubectl_target("node", {}, node.key))};
  for (const std::string& word : words) remedy.commands.back() += cat(' ', shell_word(word));
  remedy.steps.push_back(
      patch_step(node, json_field("metadata", json_field("labels", std::move(labels)))));
  out.push_back(std::move(remedy));
}

std::vector<Requirement> unmet_on(const Node& node, std::vector<Requirement> requirements) {
  std::erase_if(requirements, [&](const Requirement& each) { return each.matches(node.labels); });
  return requirements;
}

Remedy& concede(const std::vector<Requirement>& unmet, Remedies& out) {
  Remedy& remedy = out.emplace_back(Remedy{"relax-node-affinity", cost::kConcession});
  if (std::ranges::any_of(unmet, is_platform_label, &Requirement::key)) {
    remedy.cost = cost::kEviction;
    remedy.side_effects = {"The pod's images must be built for that node's platform."};
  }
  return remedy;
}

void meet_selector(const Scene& scene, Remedies& out) {
  const auto unmet =
      unmet_on(*scene.node.node, equality_requirements(scene.pod.spec->node_selector));
  Json corrected;
  Json dropped;
  std::vector<std::string> corrections;
  std::vector<std::string> names;
  for (const Requirement& wanted : unmet) {
    corrected[wanted.key.str()] = dropped[wanted.key.str()] = nullptr;
    names.push_back(wanted.text());
    if (const auto near = near_node_label(scene, wanted.key, wanted.values.front())) {
      corrected[near->first.str()] = near->second.view();
      corrections.push_back(cat(wanted.text(), " to ", near->first, '=', near->second));
    }
  }
  if (corrections.size() == unmet.size()) {
    out.push_back({"correct-label", cost::kSlip,
                   cat("correct the nodeSelector from ", join(corrections, ", and ")),
                   json_field("nodeSelector", std::move(corrected))});
  }
  label_node(scene, unmet, out);
  Remedy& drop = concede(unmet, out);
  drop.summary = cat("drop ", join(names, ", "), " from the nodeSelector");
  drop.pod_patch = json_field("nodeSelector", std::move(dropped));
}

Json affinity_patch(const char* side, Json rules) {
  return json_field("affinity", json_field(side, std::move(rules)));
}

void correct_node_term(const Scene& scene, Json terms, std::size_t position, Remedies& out) {
  const NodeSelectorTerm& term = scene.pod.spec->node_affinity.required->terms[position];
  std::vector<std::string> corrections;
  for (std::size_t i = 0; i < term.labels.size(); ++i) {
    const Requirement& wanted = term.labels[i];
    if (wanted.matches(scene.node.node->labels)) continue;
    const std::size_t before = corrections.size();
    for (std::size_t j = 0;
         wanted.op == Operator::In && j < wanted.values.size() && corrections.size() == before;
         ++j) {
      const auto near = near_node_label(scene, wanted.key, wanted.values[j]);
      if (!near) continue;
      Json& expression = terms[position]["matchExpressions"][i];
      expression["key"] = near->first.view();
      expression["values"][j] = near->second.view();
      corrections.push_back(
          cat(wanted.key, '=', wanted.values[j], " to ", near->first, '=', near->second));
    }
    if (corrections.size() == before) return;
  }
  if (corrections.empty()) return;
  out.push_back(
      {"correct-label", cost::kSlip,
       cat("correct the node affinity from ", join(corrections, ", and ")),
       affinity_patch("nodeAffinity",
                      json_field(kRequired, json_field("nodeSelectorTerms", std::move(terms))))});
}

void meet_node_affinity(const Scene& scene, Remedies& out) {
  const auto& decoded = scene.pod.spec->node_affinity.required->terms;
  const Json& rules = json_at(scene.spec, {"affinity", "nodeAffinity"});
  const Json& terms = json_at(rules, {kRequired, "nodeSelectorTerms"});
  // A DaemonSet's pod is of use only on its own node.
  if (scene.pod.controller && scene.pod.controller->kind == "DaemonSet") return;
  Json preferred = json_at(rules, {kPreferred});
  std::vector<Requirement> all_unmet;
  for (std::size_t i = 0; i < decoded.size() && i < terms.size(); ++i) {
    if (!decoded[i].can_match()) continue;
    const auto unmet = unmet_on(*scene.node.node, decoded[i].labels);
    correct_node_term(scene, terms, i, out);
    if (decoded[i].accepts_name(scene.node.name)) label_node(scene, unmet, out);
    all_unmet.insert(all_unmet.end(), unmet.begin(), unmet.end());
    preferred.push_back({{"weight", 100}, {"preference", terms[i]}});
  }
  Remedy& soften = concede(all_unmet, out);
  soften.summary = "make the required node affinity a preference";
  soften.pod_patch =
      affinity_patch("nodeAffinity", {{kRequired, nullptr}, {kPreferred, std::move(preferred)}});
}

// Labels that no pod has, where some pod near the node has nearly those.
void correct_pod_selector(const Scene& scene, Json terms, Remedies& out) {
  for (Json& term : terms) {
    const Json wanted = json_at(term, {"labelSelector", "matchLabels"});
    for (const auto& [key, value] : wanted.items()) {
      if (!value.is_string()) continue;
      const Labels::Entry label{Symbol(key), Symbol(value.get<std::string>())};
      std::set<std::string_view> values;
      scene.objects().each_in<Pod>(scene.pod.ns, [&](const Pod& other) {
        if (const auto held = other.labels.find(label.first)) values.insert(held->view());
      });
      const auto meant = slip_for(label.second.view(), values);
      if (!meant || !is_slip(label.second.view(), *meant)) continue;
      term["labelSelector"]["matchLabels"][key] = *meant;
      out.push_back(
          {"correct-label", cost::kSlip + 5,
           cat("correct the pod affinity from ", key, '=', label.second, " to ", key, '=', *meant),
           affinity_patch("podAffinity", json_field(kRequired, terms))});
      return;
    }
  }
}

// A term that names no namespace looks only in the pod's own.
void widen_namespaces(const Scene& scene, Json terms, Remedies& out) {
  std::size_t position = 0;
  for (const AffinityTerm& term : scene.pod.spec->affinity_terms) {
    if (term.role != AffinityTerm::Role::Require) continue;
    Json& written = terms[position++];
    if (written.contains("namespaces") || written.contains("namespaceSelector")) continue;
    std::set<Symbol, std::less<>> found;
    const auto note = [&](const Pod& other) {
      if (term.selector.matches(other.labels)) found.insert(other.ns);
      return false;
    };
    scene.world.scheduler().state().cache.census().find(
        {.matches = note, .selector = &term.selector}, {});
    if (found.size() != 1 || found.contains(scene.pod.ns)) continue;
    written["namespaces"] = Json::array({found.begin()->view()});
    out.push_back(
        {"correct-label", cost::kTweak,
         cat("point the pod affinity at the namespace ", *found.begin(), ", where those pods are"),
         affinity_patch("podAffinity", json_field(kRequired, terms))});
    return;
  }
}

// The running replicas of the same controller, if they are few enough to replace.
std::vector<PodRef> siblings_of(const Scene& scene) {
  constexpr std::size_t kMostSiblings = 20;
  std::vector<PodRef> siblings;
  const OwnerReference* ours = scene.pod.controller.get();
  if (!ours) return siblings;
  const auto& pods = scene.objects().all(Pod::kKind);
  const std::string prefix = object_key(scene.pod.ns, ours->name);
  for (auto at = pods.lower_bound(prefix); at != pods.end() && at->first.starts_with(prefix);
       ++at) {
    const PodRef other = as<Pod>(at->second);
    if (!other->is_assigned() || other->is_finished() || !are_siblings(scene.pod, *other)) continue;
    if (siblings.size() == kMostSiblings) return {};
    siblings.push_back(other);
  }
  return siblings;
}

const Json* failing_constraint(const Scene& scene, const Rejection& rejection) {
  for (const Json& rule : json_at(scene.spec, {"topologySpreadConstraints"})) {
    const Json& key = json_at(rule, {"topologyKey"});
    if (!key.is_string() || json_at(rule, {"whenUnsatisfiable"}) == "ScheduleAnyway") continue;
    const auto domain = scene.node.node->labels.find(Symbol(key.get<std::string>()));
    if (domain ? operand_of(rejection, "domain") == domain->view() &&
                     !operand_of(rejection, "skew").empty()
               : key == std::string(operand_of(rejection, "key"))) {
      return &rule;
    }
  }
  return nullptr;
}

// The only node of the domain, if none of its pods counts towards the spread.
const Node* lone_empty_node(const Scene& scene, Symbol key, Symbol domain) {
  const NodeInfo* lone = nullptr;
  for (const NodeInfo& row : scene.world.scheduler().state().cache.rows()) {
    if (!row.node || row.node->labels.find(key) != domain) continue;
    if (lone) return nullptr;
    lone = &row;
  }
  if (!lone) return nullptr;
  for (const SpreadConstraint& rule : scene.pod.spec->spread) {
    const auto counts = [&](const PodRef& other) {
      return other->ns == scene.pod.ns && rule.selector.matches(other->labels);
    };
    if (rule.is_hard && rule.topology_key == key && std::ranges::any_of(lone->pods, counts))
      return nullptr;
  }
  return &*lone->node;
}

// A node with a mistyped label is a domain of its own, and an empty one holds all the others back.
void relabel_stray_node(const Scene& scene, Symbol key, Remedies& out) {
  constexpr std::size_t kMostDomains = 30;  // Every pair is compared.
  const auto& domains = scene.world.scheduler().state().cache.column(key).values;
  if (key == kHostnameLabel || key.view().starts_with('-') || domains.size() > kMostDomains) return;
  for (const Symbol stray : domains) {
    for (const Symbol meant : domains) {
      const Node* node = is_slip_of_place(stray.view(), meant.view())
                             ? lone_empty_node(scene, key, stray)
                             : nullptr;
      if (!node) continue;
      Remedy remedy{
          "label-node", cost::kSlip,
          cat("correct the label of ", node->id, " from ", key, '=', stray, " to ", meant)};
      remedy.side_effects = {"Do so only if the label is true of that node."};
      remedy.commands = {cat("kubectl label --overwrite ", kubectl_target("node", {}, node->key),
                             ' ', shell_word(cat(key, '=', meant)))};
      remedy.steps.push_back(patch_step(
          *node,
          json_field("metadata", json_field("labels", json_field(key.view(), meant.view())))));
      out.push_back(std::move(remedy));
    }
  }
}

}  // namespace

void meet_node_rules(const Scene& scene, const Rejection& rejection, Remedies& out) {
  if (rejection.detail.field == "spec.nodeSelector") {
    meet_selector(scene, out);
  } else if (!rejection.detail.field.empty()) {
    meet_node_affinity(scene, out);
  }
}

void relax_pod_affinity(const Scene& scene, const Rejection& rejection, Remedies& out) {
  // Without a field, the rule is another pod's.
  if (rejection.detail.field.empty()) return;
  const bool repels = rejection.detail.field.ends_with("podAntiAffinity");
  const char* side = repels ? "podAntiAffinity" : "podAffinity";
  const Json& terms = json_at(scene.spec, {"affinity", side, kRequired});
  if (!repels) {
    correct_pod_selector(scene, terms, out);
    widen_namespaces(scene, terms, out);
  }

  Json preferred = json_at(scene.spec, {"affinity", side, kPreferred});
  for (const Json& term : terms) preferred.push_back({{"weight", 100}, {"podAffinityTerm", term}});
  Remedy remedy{
      "relax-pod-affinity",
      cost::kConcession,
      cat("make the required pod ", repels ? "anti-affinity" : "affinity", " a preference"),
      affinity_patch(side, {{kRequired, nullptr}, {kPreferred, std::move(preferred)}}),
      {repels ? "Pods that were kept apart may then fail together."
              : "The pod may run far from those that it wanted near."}};
  // Anti-affinity binds both ways, so replicas that keep the old rule would still repel the pod.
  const PodRef culprit = scene.objects().find<Pod>(operand_of(rejection, "pod"));
  std::vector<PodRef> siblings = culprit ? siblings_of(scene) : std::vector<PodRef>();
  if (std::ranges::count(siblings, culprit) > 0) {
    remedy.siblings = std::move(siblings);
    remedy.cost = cost::kEviction;
    remedy.summary += " in every replica";
  }
  out.push_back(std::move(remedy));
}

void relax_spread(const Scene& scene, const Rejection& rejection, Remedies& out) {
  const Json* rule = failing_constraint(scene, rejection);
  if (!rule) return;
  const std::string key = (*rule)["topologyKey"];
  const auto offer = [&](int price, const std::string& summary, Json fields,
                         std::vector<std::string> effects) {
    out.push_back({"relax-spread", price, summary,
                   item_patch(scene.spec, "topologySpreadConstraints", {{rule, std::move(fields)}}),
                   std::move(effects)});
  };
  if (const auto skew = parse_integer(operand_of(rejection, "skew"))) {
    relabel_stray_node(scene, Symbol(key), out);
    const auto is_barred = [&](const NodeInfo& row) {
      return row.node && first_barring_taint(row.node->taints, scene.pod.spec->tolerations);
    };
    if (json_at(*rule, {"nodeTaintsPolicy"}) != "Honor" &&
        std::ranges::any_of(scene.world.scheduler().state().cache.rows(), is_barred)) {
      offer(cost::kTweak,
            cat("leave tainted nodes out of the spread over ", key, " (nodeTaintsPolicy: Honor)"),
            json_field("nodeTaintsPolicy", "Honor"), {});
    }
    if (rule->contains("minDomains")) {
      offer(cost::kTweak + 5, cat("drop minDomains from the spread over ", key),
            json_field("minDomains", nullptr), {});
    }
    offer(cost::kOperation + 5, cat("raise maxSkew to ", *skew, " in the spread over ", key),
          json_field("maxSkew", *skew), {"The replicas may be spread less evenly."});
  } else {
    std::set<std::string_view> keys;
    for (const auto& [held, value] : scene.node.node->labels) keys.insert(held.view());
    if (const auto meant = slip_for(key, keys)) {
      Json corrected = *rule;
      corrected["topologyKey"] = *meant;
      const Json removed{{"topologyKey", key}, {"$patch", "delete"}};
      out.push_back({"correct-label", cost::kSlip,
                     cat("correct the topologyKey from ", key, " to ", *meant),
                     json_field("topologySpreadConstraints", Json::array({removed, corrected}))});
    }
  }
  Json soft = json_field("whenUnsatisfiable", "ScheduleAnyway");
  if (rule->contains("minDomains")) soft["minDomains"] = nullptr;
  offer(cost::kConcession + 5, cat("make the spread over ", key, " a preference (ScheduleAnyway)"),
        std::move(soft), {"Nothing then guarantees the spread."});
}

}  // namespace schedscope
