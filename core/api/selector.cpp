#include "api/selector.h"

#include "base/text.h"

namespace schedscope {

bool Requirement::accepts(std::optional<Symbol> value) const {
  const auto listed = [&] { return value && std::ranges::find(values, *value) != values.end(); };
  switch (op) {
    case Operator::In:
      return listed();
    case Operator::NotIn:
      return !listed();
    case Operator::Exists:
      return value.has_value();
    case Operator::DoesNotExist:
      return !value;
    case Operator::Gt:
    case Operator::Lt:
      break;
  }
  if (!value || values.size() != 1) return false;
  const auto number = parse_integer(value->view());
  const auto bound = parse_integer(values[0].view());
  return number && bound && (op == Operator::Gt ? *number > *bound : *number < *bound);
}

std::string Requirement::text() const {
  const std::string list = join(values, ",");
  switch (op) {
    case Operator::In:
      return values.size() == 1 ? cat(key, '=', list) : cat(key, " in (", list, ')');
    case Operator::NotIn:
      return values.size() == 1 ? cat(key, "!=", list) : cat(key, " notin (", list, ')');
    case Operator::Exists:
      return key.str();
    case Operator::DoesNotExist:
      return cat('!', key);
    case Operator::Gt:
    case Operator::Lt:
      break;
  }
  return cat(key, op == Operator::Gt ? '>' : '<', list);
}

std::vector<Requirement> equality_requirements(const Labels& labels) {
  std::vector<Requirement> requirements;
  for (const auto& [key, value] : labels) requirements.push_back({key, Operator::In, {value}});
  return requirements;
}

Selector::Selector(std::vector<Requirement> requirements) {
  std::vector<std::string> texts;
  for (Requirement& requirement : requirements) {
    if (std::ranges::find(requirements_, requirement) != requirements_.end()) continue;
    texts.push_back(requirement.text());
    requirements_.push_back(std::move(requirement));
  }
  id_ = Symbol(cat('{', join(texts, ","), '}'));
}

bool Selector::matches(const Labels& labels) const {
  return !is_absent() && std::ranges::all_of(requirements_, [&](const Requirement& requirement) {
    return requirement.matches(labels);
  });
}

Selector Selector::narrowed(const std::vector<Requirement>& more) const {
  if (is_absent() || more.empty()) return *this;
  std::vector<Requirement> all = requirements_;
  all.insert(all.end(), more.begin(), more.end());
  return Selector(std::move(all));
}

}  // namespace schedscope
