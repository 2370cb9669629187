#include "base/warnings.h"

#include "base/text.h"

namespace schedscope {

void Warnings::add(std::string_view subject, const std::string& message) {
  constexpr std::size_t kMostWarnings = 500;
  if (const auto found = positions_.find(message); found != positions_.end()) {
    Entry& entry = entries_[found->second];
    if (subject != entry.first_subject && subject != entry.last_subject) ++entry.others;
    entry.last_subject = subject;
  } else if (entries_.size() < kMostWarnings) {
    positions_[message] = entries_.size();
    entries_.push_back({message, std::string(subject)});
  } else {
    overflowed_ = true;
  }
}

std::vector<std::string> Warnings::list() const {
  std::vector<std::string> lines;
  for (const Entry& entry : entries_) {
    std::string subject = entry.first_subject;
    if (entry.others > 0) subject += " and others";
    lines.push_back(subject.empty() ? entry.message : cat(subject, ": ", entry.message));
  }
  if (overflowed_) lines.emplace_back("There are more warnings; only the first 500 are listed.");
  return lines;
}

}  // namespace schedscope
