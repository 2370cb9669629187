#include "base/warnings.h"

namespace schedscope {
namespace {

constexpr std::size_t kMostWarnings = 500;

// The same for two reasons only if they are equal.
std::string key_of(const Reason& reason) {
  std::string key = cat('(', reason.code());
  for (const Reason::Operand& operand : reason.operands()) {
    key += cat(' ', operand.name, '=', operand.text.size(), ':', operand.text);
    for (const Reason& part : operand.parts) key += key_of(part);
  }
  return key + ')';
}

}  // namespace

void Warnings::add(std::string_view subject, const Reason& what) {
  const std::string key = key_of(what);
  if (const auto found = positions_.find(key); found != positions_.end()) {
    Entry& entry = entries_[found->second];
    if (subject != entry.first_subject && subject != entry.last_subject) ++entry.others;
    entry.last_subject = subject;
  } else if (entries_.size() < kMostWarnings) {
    positions_[key] = entries_.size();
    entries_.push_back({what, std::string(subject)});
  } else {
    overflowed_ = true;
  }
}

std::vector<Reason> Warnings::reasons() const {
  std::vector<Reason> all;
  for (const Entry& entry : entries_) {
    if (entry.first_subject.empty()) {
      all.push_back(entry.what);
    } else {
      Reason about = entry.others > 0 ? Reason("About.Several") : Reason("About.Object");
      all.push_back(std::move(about).with("subject", entry.first_subject).with("what", entry.what));
    }
  }
  if (overflowed_) all.push_back(Reason("Warnings.TooMany").with("count", kMostWarnings));
  return all;
}

}  // namespace schedscope
