#include "diagnose/platform/reports.h"

#include "manifest/json_slices.h"

namespace schedscope {
namespace {

// The status is YAML since Cluster Autoscaler 1.30, and a table before. Both are read word by word.
std::vector<std::string> words_of_status(std::string text) {
  for (char& letter : text) {
    if (std::string_view("\n\r\t=(),\"'").find(letter) != std::string_view::npos) letter = ' ';
  }
  std::vector<std::string> words;
  for (const std::string_view word : split(text, " ")) {
    if (!word.empty()) words.emplace_back(word.substr(0, word.size() - word.ends_with(':')));
  }
  return words;
}

std::vector<ScalingGroup> groups_in_status(const std::string& text) {
  const std::vector<std::string> words = words_of_status(text);
  std::vector<ScalingGroup> groups;
  bool is_in_list = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const std::string_view value = i + 1 < words.size() ? words[i + 1] : std::string_view();
    is_in_list |= lower_case(word) == "nodegroups";
    if (is_in_list && (word == "-" || word == "Name")) groups.emplace_back();
    if (groups.empty()) continue;
    ScalingGroup& group = groups.back();
    // GKE's names are URLs, and OpenShift's begin with a kind and a namespace.
    if (lower_case(word) == "name") group.name = value.substr(value.rfind('/') + 1);
    if (word == "cloudProviderTarget") group.target = parse_integer(value).value_or(0);
    if (word == "minSize") group.min = parse_integer(value).value_or(0);
    if (word == "maxSize") group.max = parse_integer(value).value_or(0);
    if (word == "errorCode") group.error_code = value;
    group.is_unhealthy |= word == "Unhealthy";
    group.backs_off |= word == "Backoff";
  }
  std::erase_if(groups, [](const ScalingGroup& group) { return group.name.empty(); });
  return groups;
}

// How surely the group is the pool's, or 0. Clouds put the pool's name within the group's, but GKE
// cuts it short, and then names the nodes after the group.
std::size_t likeness(const ScalingGroup& group, const Pool& pool) {
  const auto is_named_after_group = [&](const NodeRef& node) {
    return group.name == cat(node->name().substr(0, node->key.rfind('-')), "-grp");
  };
  if (std::ranges::any_of(pool.nodes, is_named_after_group)) return SIZE_MAX;
  const bool has_name =
      cat('-', group.name, '-').find(cat('-', pool.name, '-')) != std::string::npos;
  return has_name && pool.manager != Pool::Manager::Karpenter ? pool.name.view().size() : 0;
}

std::vector<ScalingGroup> groups_behind(const Pool& pool, const Pools& pools,
                                        const std::vector<ScalingGroup>& groups) {
  std::vector<ScalingGroup> surest;
  std::size_t best = 1;
  for (const ScalingGroup& group : groups) {
    const std::size_t own = likeness(group, pool);
    const auto is_surer = [&](const Pool& other) { return likeness(group, other) > own; };
    if (own < best || std::ranges::any_of(pools.all(), is_surer)) continue;
    if (std::exchange(best, own) < own) surest.clear();
    surest.push_back(group);
  }
  // Of several that only have the pool's name within theirs, some are of pools that are empty.
  if (best != SIZE_MAX && surest.size() > 1)
    std::erase_if(surest, [](const ScalingGroup& group) { return group.target == 0; });
  return surest;
}

}  // namespace

Reports::Reports(std::span<const Step::Item> cluster, const Pools& pools) {
  for (const Step::Item& item : cluster) {
    const std::string_view kind = json_member(item.json, "kind");
    if (kind == "\"Event\"") add_event(item.json);
    if (kind == "\"ConfigMap\"" &&
        text_at(item.json, {"metadata", "name"}) == "cluster-autoscaler-status")
      groups_ = groups_in_status(text_at(item.json, {"data", "status"}));
  }
  for (const Pool& pool : pools.all())
    groups_by_pool_[pool.name] = groups_behind(pool, pools, groups_);
}

void Reports::add_event(std::string_view json) {
  has_events_ = true;
  // The group events.k8s.io has other names for the same fields.
  const bool is_core = json_member(json, "regarding").empty();
  const std::string_view about = json_member(json, is_core ? "involvedObject" : "regarding");
  const std::string key =
      object_key(Symbol(text_at(about, {"namespace"})), text_at(about, {"name"}));
  events_[cat(text_at(about, {"kind"}), ' ', key)].push_back(
      {text_at(json, {"reason"}), text_at(json, {is_core ? "message" : "note"}),
       text_at(about, {"uid"}),
       std::max({text_at(json, {"metadata", "creationTimestamp"}), text_at(json, {"eventTime"}),
                 text_at(json, {"lastTimestamp"}),
                 text_at(json, {"series", "lastObservedTime"})})});
}

const ReportedEvent* Reports::latest_event(const Object& about, std::string_view reasons,
                                           std::string_view start) const {
  const auto found = events_.find(about.title());
  if (found == events_.end()) return nullptr;
  const ReportedEvent* latest = nullptr;
  for (const ReportedEvent& event : found->second) {
    const bool is_of_namesake =
        !event.uid.empty() && !about.given_uid.empty() && event.uid != about.given_uid;
    if (is_of_namesake || !has_word(reasons, event.reason) || !event.message.starts_with(start))
      continue;
    if (!latest || event.time >= latest->time) latest = &event;
  }
  return latest;
}

std::span<const ScalingGroup> Reports::groups_of(const Pool& pool) const {
  const auto found = groups_by_pool_.find(pool.name);
  return found == groups_by_pool_.end() ? std::span<const ScalingGroup>() : found->second;
}

}  // namespace schedscope
