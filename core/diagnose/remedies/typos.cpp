#include "diagnose/remedies/typos.h"

namespace schedscope {
namespace {

bool is_place_label(Symbol key) {
  const std::string_view name = split(key.view(), "/").back();
  return name == "zone" || name == "region" || name == "hostname";
}

std::string without_digits(std::string text) {
  std::erase_if(text, [](char letter) { return letter >= '0' && letter <= '9'; });
  return text;
}

}  // namespace

std::optional<std::string> intended_name(std::string_view word,
                                         const std::set<std::string_view>& known) {
  if (known.contains(word)) return std::nullopt;
  const auto closest = closest_word(word, std::vector(known.begin(), known.end()));
  return closest ? std::optional(std::string(*closest)) : std::nullopt;
}

std::optional<std::string> intended_resource(Symbol resource, const Resources& allocatable) {
  if (!is_extended_resource(resource)) return std::nullopt;
  std::set<std::string_view> offered;
  for (const auto& [name, amount] : allocatable.scalars) offered.insert(name.view());
  return intended_name(resource.view(), offered);
}

bool is_typo(std::string_view word, std::string_view meant) {
  const std::string ours = lower_case(word);
  const std::string theirs = lower_case(meant);
  return (ours == theirs || without_digits(ours) != without_digits(theirs)) &&
         intended_name(word, {meant});
}

bool is_typo_of_place(std::string_view word, std::string_view meant) {
  if (word.empty() || meant.empty()) return false;
  std::string ours = lower_case(word);
  std::string theirs = lower_case(meant);
  const auto same = std::ranges::mismatch(ours, theirs).in1 - ours.begin();
  ours.erase(0, same);
  theirs.erase(0, same);
  if (ours.size() == 1 && theirs.size() == 1) return false;
  while (!ours.empty() && theirs.ends_with(ours.back())) {
    ours.pop_back();
    theirs.pop_back();
  }
  const bool is_swap = ours.size() == 2 && std::ranges::is_permutation(ours, theirs);
  return (is_swap || std::max(ours.size(), theirs.size()) <= 1) && is_typo(word, meant);
}

std::optional<Labels::Entry> intended_label(Symbol key, Symbol value, const Labels& labels) {
  if (const auto held = labels.find(key)) {
    const bool is_near = is_platform_label(key) ? lower_case(value.view()) == held->view()
                         : is_place_label(key)  ? is_typo_of_place(value.view(), held->view())
                                                : is_typo(value.view(), held->view());
    return is_near ? std::optional(Labels::Entry(key, *held)) : std::nullopt;
  }
  for (const auto& [other, held] : labels) {
    const auto last_part = [](Symbol name) { return split(name.view(), "/").back(); };
    if (held == value && (is_typo(key.view(), other.view()) || last_part(key) == last_part(other)))
      return Labels::Entry(other, held);
  }
  return std::nullopt;
}

bool is_platform_label(Symbol key) {
  return key.view().ends_with("kubernetes.io/arch") || key.view().ends_with("kubernetes.io/os");
}

}  // namespace schedscope
