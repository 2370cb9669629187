#pragma once

#include "fast/filters.h"

namespace schedscope::fast {

// Pods of one size ask the same of every node, and a cycle changes only one node. So the answers to
// a question that keeps coming are kept, and only the nodes that have changed are asked again.
// An answer may depend on the question, the Node and its summary, and on nothing else.
template <class Question, class Answer>
class KeptAnswers {
 public:
  // By NodeId, or null if they are not worth keeping. `ask(nodes, answers)` answers for a block of
  // nodes, or returns false to decline.
  template <class Ask>
  static const Answer* to(const Question& question, const Cache& cache, const Ask& ask) {
    const NodeSummaries& summaries = cache.summaries();
    auto& slots = summaries.kept().get<KeptAnswers>().slots_;
    Slot& slot = slots[(question.hash() >> 8U) % slots.size()];
    const std::uint64_t since = slot.changes_seen;
    if (!slot.is_worth_keeping(question, summaries.change_count())) return nullptr;

    const bool is_new = slot.answers.empty();
    slot.question = question;
    slot.answers.resize(cache.rows().size());
    const std::size_t count = is_new ? cache.rows().size() : summaries.change_count() - since;
    std::array<NodeId, kBlockSize> block;
    std::array<Answer, kBlockSize> answers;
    for (std::size_t next = 0; next < count;) {
      std::size_t size = 0;
      for (; next < count && size < kBlockSize; ++next) {
        const NodeId node = is_new ? next : summaries.changed_node(since + next);
        if (node < cache.rows().size() && cache.rows()[node].node) block[size++] = node;
      }
      if (size > 0 && !ask(NodeIds(block.data(), size), answers.data())) {
        slot.forget(-kAsksAfterDecline);
        return nullptr;
      }
      for (std::size_t i = 0; i < size; ++i) slot.answers[block[i]] = answers[i];
    }
    return slot.answers.data();
  }

 private:
  // Asking every node costs about as much as this many cycles.
  static constexpr int kAsksBeforeKeeping = 8;
  static constexpr int kAsksAfterDecline = 100;

  struct Slot {
    std::size_t hash = 0;
    int asks = 0;  // Of its question, less those of others that wanted its place.
    std::uint64_t changes_seen = 0;
    Question question;  // Only with `answers`.
    std::vector<Answer> answers;

    bool is_worth_keeping(const Question& asked, std::uint64_t changes) {
      if (hash != asked.hash() || !(answers.empty() || question == asked)) {
        if (--asks > 0) return false;
        hash = asked.hash();
        forget(0);
      }
      if (changes - std::exchange(changes_seen, changes) > NodeSummaries::kChangesKept) forget(0);
      asks = std::min(asks + 1, kAsksBeforeKeeping);
      return asks == kAsksBeforeKeeping || !answers.empty();
    }
    void forget(int first_ask) {
      asks = first_ask;
      answers.clear();
    }
  };

  std::array<Slot, 251> slots_;
};

inline std::size_t hash_of_amounts(std::initializer_list<std::int64_t> amounts) {
  std::uint64_t hash = 0;
  for (const std::int64_t amount : amounts) {
    hash = (hash + static_cast<std::uint64_t>(amount)) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 32U;
  }
  return static_cast<std::size_t>(hash);
}

}  // namespace schedscope::fast
