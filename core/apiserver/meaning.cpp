#include "apiserver/meaning.h"

#include <nlohmann/json.hpp>

#include "api/labels.h"
#include "base/parts.h"
#include "base/sort.h"
#include "manifest/defaults.h"
#include "manifest/render.h"
#include "manifest/resource_lists.h"

namespace schedscope {
namespace {

constexpr std::string_view kRecords =
    "uid resourceVersion generation creationTimestamp deletionTimestamp "
    "deletionGracePeriodSeconds generateName timeAdded description";
constexpr std::string_view kMapsOfText = "labels annotations matchLabels nodeSelector parameters";
constexpr std::string_view kUnorderedLists =
    "tolerations taints matchExpressions values accessModes schedulingGates finalizers";
// These say something by being there, even when empty.
constexpr std::string_view kTellingWhenEmpty = "selector labelSelector namespaceSelector emptyDir";

std::string_view text_at(const Json& map, std::string_view key) {
  const Json& value = json_at(map, {key});
  return value.is_string() ? std::string_view(value.get_ref<const std::string&>()) : "";
}

// Admission gives these to a new pod, and a pod from a dump may lack them.
bool is_admitted_toleration(const Json& toleration) {
  return has_word("node.kubernetes.io/not-ready node.kubernetes.io/unreachable",
                  text_at(toleration, "key")) &&
         text_at(toleration, "effect") == "NoExecute" &&
         json_at(toleration, {"tolerationSeconds"}) == 300;
}

// The cluster writes these: a Deployment's revision, and the place of the node that a pod is on.
bool is_noted_by_cluster(std::string_view kind, std::string_view holder, std::string_view key) {
  if (holder == "annotations") return key.starts_with("deployment.kubernetes.io/");
  return kind == "Pod" && holder == "labels" &&
         (key == kZoneLabel.view() || key == kRegionLabel.view());
}

bool changes_nothing(const Json& map, std::string_view kind, std::string_view holder,
                     std::string_view key) {
  return repeats_default(map, holder, key) || repeats_default(map, cat(kind, '.', holder), key) ||
         says_what_absence_implies(map, holder, key);
}

void respell_quantities(Json& map) {
  for (auto at = map.begin(); at != map.end(); ++at) {
    const auto amount = Quantity::parse(at->is_string() ? at->get<std::string>() : at->dump());
    if (amount) *at = format_quantity(Symbol(at.key()), amount->rounded_to_millis());
  }
}

// By `key` first, so that an item keeps its place when its other fields change.
void put_in_order(Json& list) {
  std::vector<std::string> lines;
  for (const Json& item : list) lines.push_back(cat(text_at(item, "key"), '\n', item.dump()));
  sort_stably(lines);
  list.clear();
  for (const std::string& line : lines) list.push_back(parse_json(split(line, "\n").back()));
}

// `name` is the field that holds the value, or the list that it is in.
void reduce_to_meaning(Json& value, std::string_view kind, std::string_view name) {
  if (value.is_array()) {
    for (auto at = value.begin(); at != value.end();) {
      reduce_to_meaning(*at, kind, name);
      at = name == "tolerations" && is_admitted_toleration(*at) ? value.erase(at) : std::next(at);
    }
    if (has_word(kUnorderedLists, name)) put_in_order(value);
    return;
  }
  if (!value.is_object()) return;
  if (has_word(kResourceListFields, name)) {
    respell_quantities(value);
    return;
  }
  for (auto at = value.begin(); at != value.end();) {
    const std::string& key = at.key();
    bool is_idle = is_noted_by_cluster(kind, name, key);
    if (!has_word(kMapsOfText, name)) {
      reduce_to_meaning(*at, kind, key);
      is_idle = at->is_null() || (at->empty() && !has_word(kTellingWhenEmpty, key)) ||
                has_word(kRecords, key) || changes_nothing(value, kind, name, key);
    }
    at = is_idle ? value.erase(at) : std::next(at);
  }
}

}  // namespace

Json meaning_of(const Object& object) {
  require_full_engine();
  Json root = render(object);
  reduce_to_meaning(root, object.kind.view(), object.kind.view());
  return root;
}

}  // namespace schedscope
