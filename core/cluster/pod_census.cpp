#include "cluster/pod_census.h"

#include "base/errors.h"

namespace schedscope {
namespace {

template <class T>
void erase_one_unordered(std::vector<T>& items, const T& item) {
  // From the back, where the pod that was just assumed is.
  const auto found = std::find(items.rbegin(), items.rend(), item);
  require(found != items.rend(), "the census holds what is removed from it");
  *found = items.back();
  items.pop_back();
}

}  // namespace

void PodCensus::add(const PodRef& pod, NodeId node) {
  const auto known = cohort_ids_.find(pod);
  const CohortId id = known == cohort_ids_.end() ? found_cohort(pod) : known->second;
  cohorts_[id].nodes.push_back(node);
  note({pod, node, 1});
}

void PodCensus::remove(const PodRef& pod, NodeId node) {
  const CohortId id = cohort_ids_.at(pod);
  erase_one_unordered(cohorts_[id].nodes, node);
  if (cohorts_[id].nodes.empty()) dissolve_cohort(id);
  note({pod, node, -1});
}

void PodCensus::find(const PodQuery& query,
                     const std::function<void(std::span<const NodeId>)>& visit) const {
  const auto consider = [&](const Cohort& cohort) {
    if (cohort.sample && query.matches(*cohort.sample)) visit(cohort.nodes);
  };
  const auto tokens = narrowest_tokens(query);
  if (!tokens) {
    std::ranges::for_each(cohorts_, consider);
    return;
  }
  for (const Token& token : *tokens) {
    for (const CohortId id : cohorts_with_.at(token)) consider(cohorts_[id]);
  }
}

// Tokens in use, one of which each matching cohort has; or nothing if the query gives no such lead.
std::optional<std::vector<PodCensus::Token>> PodCensus::narrowest_tokens(
    const PodQuery& query) const {
  std::optional<std::vector<Token>> best;
  std::size_t fewest = SIZE_MAX;
  const auto offer = [&](Symbol key, std::span<const Symbol> values) {
    std::vector<Token> tokens;
    std::size_t cohorts = 0;
    for (const Symbol value : values) {
      const auto found = cohorts_with_.find({key, value});
      if (found == cohorts_with_.end() || std::ranges::count(tokens, found->first) > 0) continue;
      tokens.push_back(found->first);
      cohorts += found->second.size();
    }
    if (cohorts < fewest) {
      fewest = cohorts;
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

PodCensus::CohortId PodCensus::found_cohort(const PodRef& pod) {
  if (vacant_.empty()) {
    vacant_.push_back(static_cast<CohortId>(cohorts_.size()));
    cohorts_.emplace_back();
  }
  const CohortId id = vacant_.back();
  vacant_.pop_back();
  cohorts_[id].sample = pod;
  cohort_ids_[pod] = id;
  for (const Token& token : tokens_of(*pod)) cohorts_with_[token].push_back(id);
  for (const AffinityTerm& term : pod->spec->affinity_terms) {
    const auto [position, is_new] = held_term_positions_.try_emplace(term.id, held_terms_.size());
    if (is_new) held_terms_.push_back({{pod->spec, &term}});
    ++held_terms_[position->second].cohorts;
  }
  return id;
}

void PodCensus::dissolve_cohort(CohortId id) {
  const PodRef pod = std::move(cohorts_[id].sample);
  cohorts_[id] = {};
  vacant_.push_back(id);
  cohort_ids_.erase(pod);
  for (const Token& token : tokens_of(*pod)) {
    erase_one_unordered(cohorts_with_.at(token), id);
    if (cohorts_with_.at(token).empty()) cohorts_with_.erase(token);
  }
  for (const AffinityTerm& term : pod->spec->affinity_terms) {
    const std::size_t position = held_term_positions_.at(term.id);
    if (--held_terms_[position].cohorts > 0) continue;
    held_terms_[position] = held_terms_.back();
    held_term_positions_[held_terms_[position].term->id] = position;
    held_terms_.pop_back();
    held_term_positions_.erase(term.id);
  }
}

void PodCensus::note(Move move) {
  constexpr std::size_t kMovesKept = 4096;
  if (moves_.size() == kMovesKept) moves_.pop_front();
  moves_.push_back(std::move(move));
  ++move_count_;
}

std::vector<PodCensus::Token> PodCensus::tokens_of(const Pod& pod) {
  std::vector<Token> tokens;
  for (const auto& [key, value] : pod.labels) tokens.push_back({key, value});
  for (const AffinityTerm& term : pod.spec->affinity_terms) {
    const Token token{Symbol(), term.id};
    if (std::ranges::count(tokens, token) == 0) tokens.push_back(token);
  }
  return tokens;
}

std::size_t PodCensus::Likeness::operator()(const PodRef& pod) const {
  std::size_t seed = mix_hash(mix_hash(0, pod->ns), pod->spec->affinity_id);
  for (const auto& [key, value] : pod->labels) seed = mix_hash(mix_hash(seed, key), value);
  return seed;
}

bool PodCensus::are_alike(const Pod& a, const Pod& b) {
  return a.ns == b.ns && a.is_terminating() == b.is_terminating() &&
         a.spec->affinity_id == b.spec->affinity_id && a.labels == b.labels;
}

}  // namespace schedscope
