#include "simulation/author.h"

#include <cctype>

#include "base/errors.h"
#include "base/json_writer.h"
#include "simulation/grammar.h"

namespace schedscope::simulation {
namespace {

std::string_view take(std::string_view& text, std::size_t length) {
  const std::string_view taken = text.substr(0, length);
  text.remove_prefix(taken.size());
  return taken;
}

std::string quoted(std::string_view word) {
  JsonWriter out;
  out.value(word);
  return out.take();
}

// Quotes bare words, and drops the commas that an omitted part leaves behind.
std::string flow_to_json(std::string_view flow) {
  std::string json;
  while (!flow.empty()) {
    const std::string_view word = take(flow, flow.find_first_of("{}[],:' \n"));
    if (word == "true" || word == "false" || word == "null") {
      json += word;
    } else if (const auto number = parse_integer(word)) {
      json += cat(*number);
    } else if (!word.empty()) {
      json += quoted(word);
    } else if (const char mark = take(flow, 1)[0]; mark == '\'') {
      json += quoted(take(flow, flow.find('\'')));
      take(flow, 1);
    } else if (mark != ' ' && mark != '\n') {
      if (json.ends_with(',') && (mark == ',' || mark == '}' || mark == ']')) json.pop_back();
      json += mark;
    }
  }
  return json;
}

}  // namespace

std::optional<std::string> Author::write(std::string_view text, const ObjectStore& objects,
                                         std::uint32_t number) {
  objects_ = &objects;
  number_ = number;
  flow_.clear();
  lacks_object_ = false;
  expand(text);
  return lacks_object_ ? std::nullopt : std::optional(flow_to_json(flow_));
}

void Author::expand(std::string_view text) {
  while (!text.empty()) {
    const char mark = take(text, 1)[0];
    if (mark == '<') {
      expand_rule(take(text, text.find('>')));
      take(text, 1);
    } else if (mark == '(') {
      expand_choice(text);
    } else if (mark == '#' || mark == '$') {
      flow_ += cat(mark == '$' ? number_ : rng_.below(6));
    } else if ((mark == '@' || mark == '=') && std::isupper(text.at(0))) {
      name_object(take(text, text.find_first_of(",}")), mark == '@');
    } else {
      flow_ += mark;
    }
  }
}

void Author::expand_rule(std::string_view name) {
  const Rule* chosen = nullptr;
  unsigned total = 0;
  for (const Rule& rule : grammar()) {
    if (rule.name != name) continue;
    total += rule.weight;
    if (rng_.below(total) < rule.weight) chosen = &rule;
  }
  require(chosen != nullptr, "the grammar has each rule that it names");
  expand(chosen->text);
}

void Author::expand_choice(std::string_view& text) {
  std::vector<std::string_view> options;
  for (std::size_t at = 0, depth = 1; depth > 0;) {
    const char mark = text.at(at++);
    if (mark == '(') ++depth;
    if (mark == ')') --depth;
    if (depth > 0 && (depth > 1 || mark != '|')) continue;
    options.push_back(text.substr(0, at - 1));
    take(text, std::exchange(at, 0));
  }
  if (options.size() > 1 || rng_.below(100) < percent_optional_) {
    expand(options[rng_.below(options.size())]);
  }
}

void Author::name_object(std::string_view kind, bool in_full) {
  const auto& all = objects_->all(Symbol(kind));
  lacks_object_ |= all.empty();
  if (all.empty()) return;
  const Object& object = *std::next(all.begin(), rng_.below(all.size()))->second;
  flow_ += cat(in_full ? "name: " : "", object.name());
  if (in_full && !object.ns.empty()) flow_ += cat(", namespace: ", object.ns);
}

}  // namespace schedscope::simulation
