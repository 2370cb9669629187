#include "cluster/pod_index.h"

#include "base/errors.h"

namespace schedscope {
namespace {

template <class T>
void erase_one_unordered(std::vector<T>& items, const T& item) {
  // From the back, where the pod that was just assumed is.
  const auto found = std::find(items.rbegin(), items.rend(), item);
  require(found != items.rend(), "the pod index holds what is removed from it");
  *found = items.back();
  items.pop_back();
}

}  // namespace

void PodIndex::add(const PodRef& pod, NodeId node) {
  const auto known = group_ids_.find(pod);
  const GroupId id = known == group_ids_.end() ? add_group(pod) : known->second;
  groups_[id].nodes.push_back(node);
  log({pod, node, 1});
}

void PodIndex::remove(const PodRef& pod, NodeId node) {
  const GroupId id = group_ids_.at(pod);
  erase_one_unordered(groups_[id].nodes, node);
  if (groups_[id].nodes.empty()) remove_group(id);
  log({pod, node, -1, pair_with_arrival(pod, node)});
}

// From 1.35 binding gives a pod new labels, so most assumed pods are replaced a moment later.
std::optional<std::uint64_t> PodIndex::pair_with_arrival(const PodRef& pod, NodeId node) {
  constexpr std::size_t kMostAge = 8;
  for (std::size_t age = 1; age <= std::min(kMostAge, updates_.size()); ++age) {
    Update& update = updates_[updates_.size() - age];
    if (update.pod == pod && update.node == node && update.sign > 0 && !update.pair) {
      return update.pair = update_count_ - age;
    }
  }
  return std::nullopt;
}

void PodIndex::find(const PodQuery& query,
                    const std::function<void(std::span<const NodeId>)>& visit) const {
  const auto consider = [&](const Group& group) {
    if (group.sample && query.matches(*group.sample)) visit(group.nodes);
  };
  const auto tokens = narrowest_tokens(query);
  if (!tokens) {
    std::ranges::for_each(groups_, consider);
    return;
  }
  for (const Token& token : *tokens) {
    for (const GroupId id : groups_with_.at(token)) consider(groups_[id]);
  }
}

// Tokens in use, one of which each matching group has; or nothing if the query gives no such lead.
std::optional<std::vector<PodIndex::Token>> PodIndex::narrowest_tokens(
    const PodQuery& query) const {
  std::optional<std::vector<Token>> best;
  std::size_t fewest = SIZE_MAX;
  const auto offer = [&](Symbol key, std::span<const Symbol> values) {
    std::vector<Token> tokens;
    std::size_t groups = 0;
    for (const Symbol value : values) {
      const auto found = groups_with_.find({key, value});
      if (found == groups_with_.end() || std::ranges::count(tokens, found->first) > 0) continue;
      tokens.push_back(found->first);
      groups += found->second.size();
    }
    if (groups < fewest) {
      fewest = groups;
      best = std::move(tokens);
    }
  };
  if (!query.held_term.empty()) offer(Symbol(), {&query.held_term, 1});
  if (query.selector) {
    for (const Requirement& requirement : query.selector->requirements()) {
      if (requirement.op == Operator::In) offer(requirement.key, requirement.values);
    }
  }
  return best;
}

PodIndex::GroupId PodIndex::add_group(const PodRef& pod) {
  if (vacant_.empty()) {
    vacant_.push_back(static_cast<GroupId>(groups_.size()));
    groups_.emplace_back();
  }
  const GroupId id = vacant_.back();
  vacant_.pop_back();
  groups_[id].sample = pod;
  group_ids_[pod] = id;
  for (const Token& token : tokens_of(*pod)) groups_with_[token].push_back(id);
  for (const AffinityTerm& term : pod->spec->affinity_terms) {
    const auto [position, is_new] = held_term_positions_.try_emplace(term.id, held_terms_.size());
    if (is_new) held_terms_.push_back({{pod->spec, &term}});
    ++held_terms_[position->second].groups;
  }
  return id;
}

void PodIndex::remove_group(GroupId id) {
  const PodRef pod = std::move(groups_[id].sample);
  groups_[id] = {};
  vacant_.push_back(id);
  group_ids_.erase(pod);
  for (const Token& token : tokens_of(*pod)) {
    erase_one_unordered(groups_with_.at(token), id);
    if (groups_with_.at(token).empty()) groups_with_.erase(token);
  }
  for (const AffinityTerm& term : pod->spec->affinity_terms) {
    const std::size_t position = held_term_positions_.at(term.id);
    if (--held_terms_[position].groups > 0) continue;
    held_terms_[position] = held_terms_.back();
    held_term_positions_[held_terms_[position].term->id] = position;
    held_terms_.pop_back();
    held_term_positions_.erase(term.id);
  }
}

void PodIndex::log(Update update) {
  constexpr std::size_t kUpdatesKept = 4096;
  if (updates_.size() == kUpdatesKept) updates_.pop_front();
  updates_.push_back(std::move(update));
  ++update_count_;
}

std::vector<PodIndex::Token> PodIndex::tokens_of(const Pod& pod) {
  std::vector<Token> tokens;
  for (const auto& [key, value] : pod.labels) tokens.push_back({key, value});
  for (const AffinityTerm& term : pod.spec->affinity_terms) {
    const Token token{Symbol(), term.id};
    if (std::ranges::count(tokens, token) == 0) tokens.push_back(token);
  }
  return tokens;
}

std::size_t PodIndex::SameGroup::operator()(const PodRef& pod) const {
  std::size_t seed = mix_hash(mix_hash(0, pod->ns), pod->spec->affinity_id);
  for (const auto& [key, value] : pod->labels) seed = mix_hash(mix_hash(seed, key), value);
  return seed;
}

bool PodIndex::are_alike(const Pod& a, const Pod& b) {
  return a.ns == b.ns && a.is_terminating() == b.is_terminating() &&
         a.spec->affinity_id == b.spec->affinity_id && a.labels == b.labels;
}

}  // namespace schedscope
