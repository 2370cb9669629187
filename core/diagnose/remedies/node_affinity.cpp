// Remedies for the pod's node selector and node affinity.

#include "diagnose/manifests.h"
#include "diagnose/owner.h"
#include "diagnose/remedies/remedy.h"
#include "diagnose/remedies/typos.h"
#include "diagnose/shell.h"

namespace schedscope {
namespace {

// A label that some node has, or that Karpenter may give one, is no typo.
std::optional<Labels::Entry> intended_node_label(const RemedyContext& context, Symbol key,
                                                 Symbol value) {
  const auto near = intended_label(key, value, context.node.node->labels);
  if (!near || (is_disk_zone_key(key) && near->first != key)) return std::nullopt;
  const auto offers = [&](const KarpenterPool& pool) { return pool.offers(key, value); };
  // Instance types have names that are much alike: m5.large and m5.xlarge.
  if ((is_instance_type_key(key) && near->first == key &&
       lower_case(value.view()) != lower_case(near->second.view())) ||
      std::ranges::any_of(context.cluster.surroundings().karpenter.pools(), offers))
    return std::nullopt;
  const auto& values = context.cache().column(key).values;
  return std::ranges::count(values, value) > 0 ? std::nullopt : near;
}

void label_node(const RemedyContext& context, const std::vector<Requirement>& unmet,
                Remedies& out) {
  const Node& node = *context.node.node;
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
                Reason("Remedy.LabelNode").with("node", node.id).with("labels", words)};
  remedy.side_effects = {Reason("SideEffect.LabelMustBeTrue")};
  if (const Pool* pool = context.cluster.surroundings().pools.of(node)) {
    remedy.side_effects.push_back(
        Reason("SideEffect.LabelOnlyOnThisNode").with("pool", pool->title()));
    remedy.cost = cost::kEviction;
  }
  remedy.commands = {cat("kubectl label ", kubectl_target("node", {}, node.key))};
  for (const std::string& word : words) remedy.commands.back() += cat(' ', shell_word(word));
  remedy.steps.push_back(label_step(node, std::move(labels)));
  out.push_back(std::move(remedy));
}

std::vector<Requirement> unmet_on(const Node& node, std::vector<Requirement> requirements) {
  std::erase_if(requirements, [&](const Requirement& each) { return each.matches(node.labels); });
  return requirements;
}

void concede(const std::vector<Requirement>& unmet, Reason summary, Json patch, Remedies& out) {
  // No image runs on another operating system.
  const auto names_system = [](const Requirement& each) {
    return each.key.view().ends_with("kubernetes.io/os");
  };
  if (std::ranges::any_of(unmet, names_system)) return;
  Remedy remedy{"relax-node-affinity", cost::kConcession, std::move(summary), std::move(patch)};
  if (std::ranges::any_of(unmet, is_platform_label, &Requirement::key)) {
    remedy.cost = cost::kEviction;
    remedy.side_effects = {Reason("SideEffect.OtherPlatform")};
  }
  out.push_back(std::move(remedy));
}

void meet_selector(const RemedyContext& context, Remedies& out) {
  const auto unmet =
      unmet_on(*context.node.node, equality_requirements(context.pod.spec->node_selector));
  Json corrected;
  Json dropped;
  std::vector<Reason> corrections;
  std::vector<std::string> names;
  for (const Requirement& wanted : unmet) {
    corrected[wanted.key.str()] = dropped[wanted.key.str()] = nullptr;
    names.push_back(wanted.text());
    if (const auto near = intended_node_label(context, wanted.key, wanted.values.front())) {
      corrected[near->first.str()] = near->second.view();
      corrections.push_back(from_to(wanted.text(), cat(near->first, '=', near->second)));
    }
  }
  if (corrections.size() == unmet.size()) {
    out.push_back({"correct-label", cost::kTypo,
                   Reason("Remedy.CorrectNodeSelector").with("changes", together(corrections)),
                   json_field("nodeSelector", std::move(corrected))});
  }
  label_node(context, unmet, out);
  concede(unmet, Reason("Remedy.DropNodeSelector").with("labels", names),
          json_field("nodeSelector", std::move(dropped)), out);
}

void correct_node_term(const RemedyContext& context, Json terms, std::size_t position,
                       Remedies& out) {
  const NodeSelectorTerm& term = context.pod.spec->node_affinity.required->terms[position];
  std::vector<Reason> corrections;
  for (std::size_t i = 0; i < term.labels.size(); ++i) {
    const Requirement& wanted = term.labels[i];
    if (wanted.matches(context.node.node->labels)) continue;
    const std::size_t before = corrections.size();
    for (std::size_t j = 0;
         wanted.op == Operator::In && j < wanted.values.size() && corrections.size() == before;
         ++j) {
      const auto near = intended_node_label(context, wanted.key, wanted.values[j]);
      if (!near) continue;
      Json& expression = terms[position]["matchExpressions"][i];
      expression["key"] = near->first.view();
      expression["values"][j] = near->second.view();
      corrections.push_back(
          from_to(cat(wanted.key, '=', wanted.values[j]), cat(near->first, '=', near->second)));
    }
    if (corrections.size() == before) return;
  }
  if (corrections.empty()) return;
  out.push_back(
      {"correct-label", cost::kTypo,
       Reason("Remedy.CorrectNodeAffinity").with("changes", together(corrections)),
       affinity_patch("nodeAffinity", json_field(kRequiredRules, json_field("nodeSelectorTerms",
                                                                            std::move(terms))))});
}

void meet_node_affinity(const RemedyContext& context, Remedies& out) {
  const auto& decoded = context.pod.spec->node_affinity.required->terms;
  const Json& rules = json_at(context.spec, {"affinity", "nodeAffinity"});
  const Json& terms = json_at(rules, {kRequiredRules, "nodeSelectorTerms"});
  // A DaemonSet's pod is of use only on its own node.
  if (is_daemon(context.pod)) return;
  Json preferred = json_at(rules, {kPreferredRules});
  std::vector<Requirement> all_unmet;
  for (std::size_t i = 0; i < decoded.size() && i < terms.size(); ++i) {
    if (!decoded[i].can_match()) continue;
    const auto unmet = unmet_on(*context.node.node, decoded[i].labels);
    correct_node_term(context, terms, i, out);
    if (decoded[i].accepts_name(context.node.name)) label_node(context, unmet, out);
    all_unmet.insert(all_unmet.end(), unmet.begin(), unmet.end());
    preferred.push_back({{"weight", 100}, {"preference", terms[i]}});
  }
  concede(all_unmet, Reason("Remedy.PreferNodeAffinity"),
          affinity_patch("nodeAffinity",
                         {{kRequiredRules, nullptr}, {kPreferredRules, std::move(preferred)}}),
          out);
}

}  // namespace

void meet_node_rules(const RemedyContext& context, const Rejection& rejection, Remedies& out) {
  if (rejection.detail.field == "spec.nodeSelector") {
    meet_selector(context, out);
  } else if (!rejection.detail.field.empty()) {
    meet_node_affinity(context, out);
  }
}

}  // namespace schedscope
