#include "base/catalogue.h"

#include <unordered_map>

#include "base/parts.h"

namespace schedscope {
namespace {

using EnglishEntries = std::unordered_map<std::string_view, std::string_view>;

const EnglishEntries& english_entries() {
  static const EnglishEntries kEntries = [] {
    constexpr std::string_view kEquals = " = ";
    EnglishEntries entries;
    for (const std::string_view line : split(kEnglishCatalogue, "\n")) {
      const std::size_t at = line.find(kEquals);
      if (at != line.npos) entries[line.substr(0, at)] = line.substr(at + kEquals.size());
    }
    return entries;
  }();
  return kEntries;
}

}  // namespace

std::string Catalogue::sentence(const Reason& reason) const {
  if (reason.code().empty()) return std::string(reason["text"]);
  return filled_in(pattern_for(reason), reason);
}

// A refusal's first clause is its cause. The pattern is cut, so an operand's text never matters.
std::string Catalogue::cause_of(const Reason& refusal) const {
  if (refusal.code().empty()) return sentence(refusal);
  const std::string joint = sentence(Reason("List.Clauses").with("before", "").with("next", ""));
  const std::string_view pattern = pattern_for(refusal);
  return filled_in(pattern.substr(0, pattern.find(joint)), refusal);
}

std::string Catalogue::filled_in(std::string_view rest, const Reason& reason) const {
  std::string out;
  for (std::size_t open = rest.find('{'); open != rest.npos; open = rest.find('{')) {
    const std::size_t close = rest.find('}', open);
    if (close == rest.npos) break;
    // Braces that name no operand are text, as in an example of YAML.
    const auto filled = placeholder(rest.substr(open + 1, close - open - 1), reason);
    out += cat(rest.substr(0, open), filled.value_or("{"));
    rest.remove_prefix((filled ? close : open) + 1);
  }
  return out.append(rest);
}

std::string_view Catalogue::pattern_for(const Reason& reason) const {
  const std::string for_count = cat(reason.code(), reason["count"] == "1" ? ".one" : ".other");
  const std::string_view keys[] = {for_count, reason.code()};
  for (const std::string_view key : keys) {
    if (const auto found = translation_.find(key); found != translation_.end()) {
      return found->second;
    }
  }
  for (const std::string_view key : keys) {
    if (const auto found = english_entries().find(key); found != english_entries().end()) {
      return found->second;
    }
  }
  require_full_engine();  // The lean one lacks some sentences.
  return reason.code();
}

// `inside` is "name" or "name:style".
std::optional<std::string> Catalogue::placeholder(std::string_view inside,
                                                  const Reason& reason) const {
  const std::vector<std::string_view> words = split(inside, ":");
  const Reason::Operand* operand = reason.find(words.front());
  const std::string_view style = words.size() > 1 ? words.back() : "";
  if (!operand || style.starts_with(' ')) return std::nullopt;
  if (style == "cause" && !operand->parts.empty()) return cause_of(operand->parts.front());
  std::string text = operand->parts.empty() ? operand->text : list(operand->parts, style);
  if (style == "quote") return quote(text);
  if (style == "capital" && text[0] >= 'a' && text[0] <= 'z') text[0] += 'A' - 'a';
  return style == "then" && !text.empty() ? cat(' ', text) : text;
}

std::string Catalogue::list(const std::vector<Reason>& items, std::string_view style) const {
  std::string out;
  for (const Reason& item : items) {
    if (&item == &items.front()) {
      out = sentence(item);
      continue;
    }
    const bool is_last = &item == &items.back();
    ReasonCode joint = "List.Comma";
    if (style == "and" && is_last) joint = "List.And";
    if (style == "or" && is_last) joint = "List.Or";
    if (style == "clauses") joint = "List.Clauses";
    if (style == "sentences") joint = "List.Sentences";
    out = sentence(Reason(joint).with("before", out).with("next", item));
  }
  return out;
}

}  // namespace schedscope
