// Remedies for the pod's topology spread constraints.

#include "diagnose/blockers/survey.h"
#include "diagnose/manifests.h"
#include "diagnose/remedies/remedy.h"
#include "diagnose/remedies/strategic_patch.h"
#include "diagnose/remedies/typos.h"
#include "diagnose/shell.h"

namespace schedscope {
namespace {

const Json* failing_constraint(const RemedyContext& context, const Rejection& rejection) {
  const Reason& reason = rejection.detail.reason;
  const std::string key(
      reason[reason.is("PodTopologySpread.NoTopologyKey") ? "key" : "topologyKey"]);
  for (const Json& rule : json_at(context.spec, {"topologySpreadConstraints"})) {
    if (json_at(rule, {"topologyKey"}) == key &&
        json_at(rule, {"whenUnsatisfiable"}) != "ScheduleAnyway")
      return &rule;
  }
  return nullptr;
}

// The only node of the domain, if none of its pods counts towards the spread.
const Node* lone_empty_node(const RemedyContext& context, Symbol key, Symbol domain) {
  const NodeInfo* lone = nullptr;
  for (const NodeInfo& row : context.cache().rows()) {
    if (!row.node || row.node->labels.find(key) != domain) continue;
    if (lone) return nullptr;
    lone = &row;
  }
  if (!lone) return nullptr;
  for (const SpreadConstraint& rule : context.pod.spec->spread) {
    const auto counts = [&](const PodRef& other) {
      return other->ns == context.pod.ns && rule.selector.matches(other->labels);
    };
    if (rule.is_hard && rule.topology_key == key && std::ranges::any_of(lone->pods, counts))
      return nullptr;
  }
  return &*lone->node;
}

// A node with a mistyped label is a domain of its own, and an empty one holds all the others back.
void relabel_stray_node(const RemedyContext& context, Symbol key, Remedies& out) {
  constexpr std::size_t kMostDomains = 30;  // Every pair is compared.
  const auto& domains = context.cache().column(key).values;
  if (key == kHostnameLabel || key.view().starts_with('-') || domains.size() > kMostDomains) return;
  for (const Symbol stray : domains) {
    for (const Symbol meant : domains) {
      const Node* node = is_typo_of_place(stray.view(), meant.view())
                             ? lone_empty_node(context, key, stray)
                             : nullptr;
      if (!node) continue;
      Remedy remedy{"label-node", cost::kTypo,
                    Reason("Remedy.CorrectNodeLabel")
                        .with("node", node->id)
                        .with("key", key)
                        .with("from", stray)
                        .with("to", meant)};
      remedy.side_effects = {Reason("SideEffect.LabelMustBeTrue")};
      remedy.commands = {cat("kubectl label --overwrite ", kubectl_target("node", {}, node->key),
                             ' ', shell_word(cat(key, '=', meant)))};
      remedy.steps.push_back(label_step(*node, json_field(key.view(), meant.view())));
      out.push_back(std::move(remedy));
    }
  }
}

}  // namespace

void relax_spread(const RemedyContext& context, const Rejection& rejection, Remedies& out) {
  const Json* rule = failing_constraint(context, rejection);
  if (!rule) return;
  const std::string key = (*rule)["topologyKey"];
  const auto offer = [&](int price, const Reason& summary, Json fields,
                         std::vector<Reason> effects) {
    out.push_back(
        {"relax-spread", price, summary,
         item_patch(context.spec, "topologySpreadConstraints", {{rule, std::move(fields)}}),
         std::move(effects)});
  };
  if (const auto skew = parse_integer(operand_of(rejection, "skew"))) {
    relabel_stray_node(context, Symbol(key), out);
    const auto is_barred = [&](const NodeInfo& row) {
      return row.node && first_barring_taint(row.node->taints, context.pod.spec->tolerations);
    };
    if (json_at(*rule, {"nodeTaintsPolicy"}) != "Honor" &&
        std::ranges::any_of(context.cache().rows(), is_barred)) {
      offer(cost::kTweak, Reason("Remedy.HonorTaintsInSpread").with("key", key),
            json_field("nodeTaintsPolicy", "Honor"), {});
    }
    if (rule->contains("minDomains")) {
      offer(cost::kTweak + 5, Reason("Remedy.DropMinDomains").with("key", key),
            json_field("minDomains", nullptr), {});
    }
    offer(cost::kOperation + 5, Reason("Remedy.RaiseMaxSkew").with("skew", *skew).with("key", key),
          json_field("maxSkew", *skew), {Reason("SideEffect.LessEvenSpread")});
  } else {
    std::set<std::string_view> keys;
    for (const auto& [held, value] : context.node.node->labels) keys.insert(held.view());
    if (const auto meant = intended_name(key, keys)) {
      Json corrected = *rule;
      corrected["topologyKey"] = *meant;
      const Json removed{{"topologyKey", key}, {"$patch", "delete"}};
      out.push_back({"correct-label", cost::kTypo,
                     Reason("Remedy.CorrectTopologyKey").with("from", key).with("to", *meant),
                     json_field("topologySpreadConstraints", Json::array({removed, corrected}))});
    }
  }
  Json soft = json_field("whenUnsatisfiable", "ScheduleAnyway");
  if (rule->contains("minDomains")) soft["minDomains"] = nullptr;
  offer(cost::kConcession + 5, Reason("Remedy.PreferSpread").with("key", key), std::move(soft),
        {Reason("SideEffect.SpreadNotGuaranteed")});
}

}  // namespace schedscope
