#include "scheduler/node_search.h"

namespace schedscope {
namespace {

class NodeSearch {
 public:
  NodeSearch(Cycle& cycle, SearchResult& result) : cycle_(cycle), result_(result) {}

  bool try_nominated_node() {
    const NodeInfo* node = cycle_.handle.cache().find_node(cycle_.pod.nominated_node);
    if (!node) return false;
    NodeVerdict account{node->name};
    const FilterOutcome outcome =
        cycle_.filter_with_nominated(*node, cycle_.detail ? &account : nullptr);
    if (!outcome.verdict.passes()) {
      // An error here is only logged; the full search will meet it again.
      if (is_rejection(outcome.verdict.code())) nominated_failure_ = {node, outcome};
      return false;
    }
    result_.feasible.push_back(node);
    if (cycle_.detail) {
      cycle_.detail->used_nomination = true;
      cycle_.detail->verdicts.push_back(std::move(account));
    }
    return true;
  }

  // As one worker would: in order, and stopping at the first feasible node beyond `wanted`.
  // Returns how many nodes it judged.
  std::size_t scan(NodeSpan nodes, std::size_t start, std::size_t wanted) {
    wanted_ = wanted;
    result_.feasible.reserve(wanted);
    if (scan_run(nodes.subspan(start))) scan_run(nodes.first(start));
    auto& failures = result_.diagnosis.failures;
    if (nominated_failure_ &&
        std::ranges::count(failures, nominated_failure_->node, &NodeFailure::node) == 0) {
      note_failure(*nominated_failure_);
    }
    return result_.feasible.size() + failures.size() + sifted_out_;
  }

 private:
  bool scan_run(NodeSpan nodes) {
    const bool plain = !cycle_.detail && cycle_.handle.state.nominator.empty();
    // The first block and the last are short: one soon finds a node, and the other has few to find.
    constexpr std::size_t kShortBlock = 8;
    while (!nodes.empty()) {
      const std::size_t missing = wanted_ - result_.feasible.size();
      const bool sifts =
          plain && !nominated_failure_ && !result_.feasible.empty() && missing >= kShortBlock;
      const std::size_t useful = sifts ? missing
                                 : result_.feasible.empty()
                                     ? result_.diagnosis.failures.size()
                                     : 2 * missing + result_.diagnosis.failures.size();
      const NodeSpan block =
          nodes.first(std::min({nodes.size(), Cycle::kBlockSize, std::max(useful, kShortBlock)}));
      nodes = nodes.subspan(block.size());
      if (!(sifts && sift(block)) && !judge(block, plain)) return false;
    }
    return true;
  }

  // Once a node is feasible, nobody will ask why others were not. False if a filter failed.
  bool sift(NodeSpan block) {
    std::array<const NodeInfo*, Cycle::kBlockSize> passing;
    const auto count = cycle_.sift_block(block, passing.data());
    if (!count) return false;
    result_.feasible.insert(result_.feasible.end(), passing.begin(), passing.begin() + *count);
    sifted_out_ += block.size() - *count;
    return true;
  }

  // False when the search is over.
  bool judge(NodeSpan block, bool plain) {
    const std::size_t passing = cycle_.filter_block(block, outcomes_);
    if (plain && passing == 0 && note_all_failed(block)) return true;
    for (std::size_t i = 0; i < block.size(); ++i) {
      if (!(plain ? take(*block[i], outcomes_[i]) : review(*block[i], outcomes_[i]))) return false;
    }
    return true;
  }

  // As take on each, in one go. False, with nothing noted, if a filter failed.
  bool note_all_failed(NodeSpan block) {
    auto& failures = result_.diagnosis.failures;
    Rejectors rejectors = result_.diagnosis.rejectors;
    const std::size_t noted = failures.size();
    failures.reserve(cycle_.handle.cache().nodes().size());
    failures.resize(noted + block.size());
    NodeFailure* const fresh = &failures[noted];
    bool all_rejected = true;
    for (std::size_t i = 0; i < block.size(); ++i) {
      const FilterOutcome outcome = outcomes_[i];
      fresh[i] = {block[i], outcome};
      if (i > 0 && outcome == outcomes_[i - 1]) continue;
      all_rejected &= is_rejection(outcome.verdict.code());
      rejectors.add(outcome.plugin, outcome.verdict.code());
    }
    if (all_rejected) result_.diagnosis.rejectors = rejectors;
    if (!all_rejected) failures.resize(noted);
    return all_rejected;
  }

  // As take, but allowing for nominated pods and the trace.
  bool review(const NodeInfo& node, FilterOutcome outcome) {
    const bool contested = !cycle_.handle.state.nominator.pods_on(node.name).empty();
    if (!cycle_.detail) return take(node, contested ? cycle_.filter_with_nominated(node) : outcome);

    NodeVerdict account{node.name};
    if (contested) {
      outcome = cycle_.filter_with_nominated(node, &account);
    } else if (!outcome.verdict.passes()) {
      account.rejection = cycle_.explain(node, outcome);
    }
    const bool goes_on = take(node, outcome);
    if (goes_on || account.rejection) cycle_.detail->verdicts.push_back(std::move(account));
    return goes_on;
  }

  // False when the search is over.
  bool take(const NodeInfo& node, const FilterOutcome& outcome) {
    if (outcome.verdict.passes()) {
      if (result_.feasible.size() == wanted_) return false;
      result_.feasible.push_back(&node);
    } else if (is_rejection(outcome.verdict.code())) {
      note_failure({&node, outcome});
    } else {
      result_.error = cycle_.status_of(outcome);
      return false;
    }
    return true;
  }

  void note_failure(const NodeFailure& failure) {
    result_.diagnosis.failures.push_back(failure);
    result_.diagnosis.rejectors.add(failure.outcome.plugin, failure.outcome.verdict.code());
  }

  Cycle& cycle_;
  SearchResult& result_;
  std::size_t wanted_ = 0;
  std::size_t sifted_out_ = 0;
  std::array<FilterOutcome, Cycle::kBlockSize> outcomes_;
  std::optional<NodeFailure> nominated_failure_;
};

}  // namespace

SearchResult find_feasible_nodes(Cycle& cycle, std::size_t& next_start) {
  const Cache& cache = cycle.handle.cache();
  SearchResult result;
  Diagnosis& diagnosis = result.diagnosis;
  PreFilterOutcome pre_filter = cycle.run_pre_filters();
  diagnosis.rejectors = pre_filter.rejectors;
  if (pre_filter.status.is_rejection()) {
    diagnosis.pre_filter_refused = true;
    diagnosis.of_other_nodes = std::move(pre_filter.status);
    return result;
  }
  if (!pre_filter.status.is_success()) return {.error = std::move(pre_filter.status)};

  NodeSearch search(cycle, result);
  if (search.try_nominated_node()) return result;

  NodeSpan candidates = cache.nodes();
  std::vector<const NodeInfo*> named;
  if (pre_filter.node_names) {
    for (const Symbol name : *pre_filter.node_names) {
      if (const NodeInfo* node = cache.find_node(name)) named.push_back(node);
    }
    candidates = named;
    diagnosis.of_other_nodes =
        Status::unresolvable(cat("node(s) didn't satisfy plugin(s) [",
                                 join(cycle.profile.names(pre_filter.narrowers), " "), "]"));
  }
  const std::size_t wanted =
      cycle.profile.at(Point::Score).empty()
          ? 1
          : nodes_to_find(candidates.size(), cycle.profile.percentage_of_nodes_to_score);
  const std::size_t start = candidates.empty() ? 0 : next_start % candidates.size();
  next_start = (next_start + search.scan(candidates, start, wanted)) % cache.nodes().size();
  return result;
}

std::size_t nodes_to_find(std::size_t candidates, int percentage) {
  constexpr std::size_t kAtLeast = 100;
  if (candidates < kAtLeast) return candidates;
  if (percentage == 0) percentage = std::max(5, 50 - static_cast<int>(candidates / 125));
  return std::max(kAtLeast, candidates * percentage / 100);
}

}  // namespace schedscope
