#include "manifest/selectors.h"

#include "manifest/metadata.h"
#include "manifest/names.h"

namespace schedscope {
namespace {

constexpr std::string_view kRequired = "requiredDuringSchedulingIgnoredDuringExecution";
constexpr std::string_view kPreferred = "preferredDuringSchedulingIgnoredDuringExecution";
constexpr std::string_view kRequiredOrPreferred =
    "requiredDuringSchedulingIgnoredDuringExecution "
    "preferredDuringSchedulingIgnoredDuringExecution";

// The scheduler lets more through in its configuration than the API server does in an object.
enum class Checker : std::uint8_t { ApiServer, Scheduler };

Requirement decode_requirement(const Field& item, bool for_nodes) {
  item.only("key operator values");
  return decode_comparison(decode_key(item["key"]), item, for_nodes);
}

bool scheduler_can_parse(const Requirement& requirement) {
  return std::ranges::all_of(requirement.values, [&](Symbol value) {
    return is_label_value(value.view()) &&
           (requirement.op < Operator::Gt || parse_integer(value.view()));
  });
}

NodeSelectorTerm decode_node_term(const Field& field, Checker checker) {
  field.only("matchExpressions matchFields");
  NodeSelectorTerm term;
  for (const Field& item : field["matchExpressions"].items()) {
    term.labels.push_back(decode_requirement(item, true));
    if (scheduler_can_parse(term.labels.back())) continue;
    term.unparsable = true;
    item["values"].warn("Selector.UnparsableValue");
  }
  for (const Field& item : field["matchFields"].items()) {
    if (checker == Checker::ApiServer) item["key"].required().choice({"metadata.name"});
    item["operator"].choice({"In", "NotIn"});
    term.names.push_back(decode_requirement(item, true));
    if (term.names.back().values.size() != 1) {
      term.unparsable = true;
      item["values"].refuse("Selector.FieldNeedsOneValue");
    } else if (item["key"].text() != "metadata.name") {
      term.names.back().values.clear();
      item["key"].warn("Selector.UnknownNodeField");
    } else if (checker == Checker::ApiServer) {
      check_dns_subdomain(term.names.back().values.front().view(), item["values"]);
    }
  }
  return term;
}

void check_node_term_values(const Field& term) {
  for (const Field& item : term["matchExpressions"].items()) {
    for (const Field& value : item["values"].items()) check_label_value(value.text(), value);
  }
}

std::int32_t decode_weight(const Field& item) { return item["weight"].required().int32(0, 1, 100); }

NodeAffinityRules decode_node_rules(const Field& affinity, Checker checker) {
  affinity.only(kRequiredOrPreferred);
  NodeAffinityRules rules;
  if (const Field required = affinity[kRequired]; required && checker == Checker::ApiServer) {
    rules.required = decode_node_selector(required);
  } else if (required) {
    rules.required.emplace();
    for (const Field& term : required.only("nodeSelectorTerms")["nodeSelectorTerms"].items()) {
      rules.required->terms.push_back(decode_node_term(term, checker));
    }
  }
  for (const Field& item : affinity[kPreferred].items()) {
    item.only("weight preference");
    const std::int32_t weight =
        checker == Checker::ApiServer ? decode_weight(item) : item["weight"].int32();
    if (weight != 0)
      rules.preferred.push_back({weight, decode_node_term(item["preference"], checker)});
  }
  return rules;
}

// Where the API server merges these keys into the selector, its own mention is allowed for.
void check_keys_are_new_to_selector(const Field& owner, bool merged) {
  const Field selector = owner["labelSelector"];
  for (const Field& key : owner["matchLabelKeys"].items()) {
    const auto mentions =
        (selector["matchLabels"][key.text()] ? 1 : 0) +
        std::ranges::count_if(selector["matchExpressions"].items(),
                              [&](const Field& item) { return item["key"].text() == key.text(); });
    if (mentions > (merged ? 1 : 0)) key.refuse("Selector.KeyAlsoInSelector");
  }
}

std::vector<Symbol> decode_label_keys(const Field& owner, std::string_view name) {
  std::vector<Symbol> keys;
  for (const Field& key : owner[name].items()) keys.push_back(decode_key(key));
  if (!keys.empty() && !owner["labelSelector"]) {
    owner[name].refuse(Reason("Selector.KeysWithoutSelector").with("field", name));
  }
  return keys;
}

AffinityTerm decode_affinity_term(const Field& field, Symbol ns, AffinityTerm::Role role,
                                  std::int32_t weight) {
  field.only(
      "labelSelector namespaces namespaceSelector topologyKey matchLabelKeys mismatchLabelKeys");
  const std::vector<Symbol> matched = decode_label_keys(field, "matchLabelKeys");
  for (const Symbol key : decode_label_keys(field, "mismatchLabelKeys")) {
    if (std::ranges::count(matched, key) == 0) continue;
    field["mismatchLabelKeys"].refuse(Reason("Selector.KeyMatchedAndMismatched").with("key", key));
  }
  check_keys_are_new_to_selector(field, true);
  for (const Field& name : field["namespaces"].items()) check_dns_label(name.text(), name);
  AffinityTerm term{role,
                    weight,
                    decode_selector(field["labelSelector"]),
                    field["namespaces"].symbols(),
                    decode_selector(field["namespaceSelector"]),
                    decode_key(field["topologyKey"])};
  if (term.namespaces.empty() && term.namespace_selector.is_absent()) term.namespaces = {ns};
  term.id = Symbol(cat(static_cast<int>(role), ' ', weight, ' ', term.topology_key, ' ',
                       term.selector.id(), ' ', join(term.namespaces, ","), ' ',
                       term.namespace_selector.id()));
  return term;
}

}  // namespace

Requirement decode_comparison(Symbol key, const Field& item, bool for_nodes) {
  const Field op = item["operator"].required();
  const Field values = item["values"];
  Requirement requirement{
      key,
      static_cast<Operator>(for_nodes
                                ? op.choice({"In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"})
                                : op.choice({"In", "NotIn", "Exists", "DoesNotExist"})),
      values.symbols()};
  const std::size_t count = requirement.values.size();
  if (requirement.op <= Operator::NotIn) {
    if (count == 0) values.refuse(Reason("Selector.NeedsValues").with("operator", op.text()));
  } else if (requirement.op <= Operator::DoesNotExist) {
    if (count > 0) values.refuse(Reason("Selector.TakesNoValues").with("operator", op.text()));
  } else if (count != 1) {
    values.refuse(Reason("Selector.NeedsOneValue").with("operator", op.text()));
  }
  return requirement;
}

Selector decode_selector(const Field& selector) {
  if (!selector) return {};
  selector.only("matchLabels matchExpressions");
  std::vector<Requirement> requirements =
      equality_requirements(decode_labels(selector["matchLabels"]));
  for (const Field& item : selector["matchExpressions"].items()) {
    requirements.push_back(decode_requirement(item, false));
    for (const Field& value : item["values"].items()) check_label_value(value.text(), value);
  }
  return Selector(std::move(requirements));
}

NodeSelector decode_node_selector(const Field& selector) {
  const Field terms = selector.only("nodeSelectorTerms")["nodeSelectorTerms"];
  NodeSelector decoded;
  for (const Field& term : terms.items()) {
    if (term.behaviour().server_checks_required_node_values) check_node_term_values(term);
    decoded.terms.push_back(decode_node_term(term, Checker::ApiServer));
  }
  if (decoded.terms.empty()) terms.refuse("Selector.NoTerms");
  return decoded;
}

NodeAffinityRules decode_node_affinity(const Field& affinity) {
  return decode_node_rules(affinity, Checker::ApiServer);
}

NodeAffinityRules decode_added_node_affinity(const Field& affinity) {
  return decode_node_rules(affinity, Checker::Scheduler);
}

std::vector<AffinityTerm> decode_affinity_terms(const Field& affinity, Symbol ns) {
  using Role = AffinityTerm::Role;
  std::vector<AffinityTerm> terms;
  for (const bool attracts : {true, false}) {
    const Field rules = affinity[attracts ? "podAffinity" : "podAntiAffinity"];
    rules.only(kRequiredOrPreferred);
    for (const Field& item : rules[kRequired].items()) {
      terms.push_back(decode_affinity_term(item, ns, attracts ? Role::Require : Role::Forbid, 0));
    }
    for (const Field& item : rules[kPreferred].items()) {
      item.only("weight podAffinityTerm");
      terms.push_back(decode_affinity_term(item["podAffinityTerm"].required(), ns, Role::Prefer,
                                           decode_weight(item) * (attracts ? 1 : -1)));
    }
  }
  // A term that a pod repeats counts each time, so each copy needs an id of its own.
  for (auto term = terms.begin(); term != terms.end(); ++term) {
    while (std::ranges::count(terms.begin(), term, term->id, &AffinityTerm::id) > 0) {
      term->id = Symbol(cat(term->id, '+'));
    }
  }
  return terms;
}

std::vector<SpreadConstraint> decode_spread_constraints(const Field& list) {
  std::vector<SpreadConstraint> constraints;
  for (const Field& item : list.items()) {
    item.only(
        "maxSkew topologyKey whenUnsatisfiable labelSelector matchLabelKeys minDomains "
        "nodeAffinityPolicy nodeTaintsPolicy");
    const SpreadConstraint constraint{
        .topology_key = item["topologyKey"].required().symbol(),
        .max_skew = item["maxSkew"].required().int32(0, 1),
        .is_hard =
            item["whenUnsatisfiable"].required().choice({"DoNotSchedule", "ScheduleAnyway"}) == 0,
        .selector = decode_selector(item["labelSelector"]),
        .match_label_keys = decode_label_keys(item, "matchLabelKeys"),
        .min_domains = item["minDomains"].int32(1, 1),
        .honors_node_affinity = item["nodeAffinityPolicy"].choice({"Honor", "Ignore"}) == 0,
        .honors_taints = item["nodeTaintsPolicy"].choice({"Ignore", "Honor"}) == 1};
    check_keys_are_new_to_selector(item, item.behaviour().server_merges_spread_label_keys);
    if (item["minDomains"] && !constraint.is_hard) {
      item["minDomains"].refuse("SpreadConstraint.MinDomainsWhenSoft");
    }
    for (const SpreadConstraint& other : constraints) {
      if (other.topology_key == constraint.topology_key && other.is_hard == constraint.is_hard) {
        item.refuse("SpreadConstraint.Repeated");
      }
    }
    constraints.push_back(constraint);
  }
  return constraints;
}

}  // namespace schedscope
