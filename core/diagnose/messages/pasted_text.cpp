#include "diagnose/messages/pasted_text.h"

#include <algorithm>
#include <cctype>

#include "base/text.h"

namespace schedscope {
namespace {

constexpr std::size_t kLongestWord = 400;  // A label's key and a cloud's name for a group.
constexpr std::size_t kLongestDetail = 2000;
constexpr std::size_t kLongestUnknown = 200;

// What pasting puts in place of a plain character.
constexpr std::pair<std::string_view, std::string_view> kDisguises[] = {
    {"\r\n", "\n"},    {"\r", "\n"},     {"\\r", ""},      {"\\t", "\t"},    {"\\u0027", "'"},
    {"\\u0022", "\""}, {"\\u003e", ">"}, {"\\u003c", "<"}, {"\\u2019", "'"}, {"&#39;", "'"},
    {"&#x27;", "'"},   {"&apos;", "'"},  {"&quot;", "\""}, {"&#34;", "\""},  {"&gt;", ">"},
    {"&lt;", "<"},     {"&nbsp;", " "},  {"\u2018", "'"},  {"\u2019", "'"},  {"\u201C", "\""},
    {"\u201D", "\""},  {"\u00A0", " "},  {"\u202F", " "},  {"\u200B", ""},   {"\uFEFF", ""},
    {"\u2026", "..."}, {"\u2502", " "},  {"\u2503", " "},  {"|", " "},       {"\\", ""},
};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\n'; }
bool is_ignored(char letter) {
  return is_blank(letter) || letter == '"' || letter == '\'' || letter == '`' || letter == '*';
}
bool is_in_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '.' || letter == '/' ||
         letter == '-' || letter == '_';
}
int folded(char letter) { return std::tolower(static_cast<unsigned char>(letter)); }

// A terminal's colour code, or the mark with which mail quotes a line.
std::size_t length_of_decoration(std::string_view rest, bool starts_line) {
  if (starts_line && rest.starts_with('>') && rest.substr(1, 1) != "-")
    return rest.starts_with("> ") ? 2 : 1;
  if (!rest.starts_with("\x1b[")) return 0;
  return std::min(rest.find_first_not_of("0123456789;", 2), rest.size() - 1) + 1;
}

std::string on_one_line(std::string_view text, std::string_view joint) {
  std::string line;
  for (const std::string_view part : split(text, "\n"))
    line += cat(line.empty() ? "" : joint, trimmed(part));
  return line;
}

// The position of the next operand in a pattern. Other braces are themselves.
std::size_t find_operand(std::string_view pattern) {
  for (std::size_t at = 0; at + 1 < pattern.size(); ++at) {
    if (pattern[at] == '{' && pattern[at + 1] >= 'a' && pattern[at + 1] <= 'z') return at;
  }
  return pattern.size();
}

}  // namespace

std::string without_paste_marks(std::string_view text) {
  std::string plain;
  std::size_t line_start = 0;  // An escaped line break starts none.
  while (!text.empty()) {
    const bool starts_line = plain.size() == line_start;
    std::size_t used = length_of_decoration(text, starts_line);
    if (used == 0 && text.starts_with("\\n")) {
      // As deep as its line, so that a part of a value never passes for a field of its own.
      constexpr std::size_t kDeepest = 8;
      const std::size_t depth =
          std::string_view(plain).substr(line_start, kDeepest).find_first_not_of(' ');
      plain += cat('\n', std::string(std::min(depth, kDeepest), ' '));
      used = 2;
    } else if (used == 0) {
      const auto* disguise = is_in_word(text.front()) || text.front() == ' '
                                 ? std::end(kDisguises)
                                 : std::ranges::find_if(kDisguises, [&](const auto& each) {
                                     return text.starts_with(each.first);
                                   });
      const bool is_plain = disguise == std::end(kDisguises);
      plain += is_plain ? text.substr(0, 1) : disguise->second;
      used = is_plain ? 1 : disguise->first.size();
      if (text.front() == '\n' || text.front() == '\r') line_start = plain.size();
    }
    text.remove_prefix(used);
  }
  return plain;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

bool Cursor::take(std::string_view pattern, Captures* captures) {
  std::size_t at = at_;
  std::string spelt;
  Captures found;
  while (true) {
    const std::string_view literal = pattern.substr(0, find_operand(pattern));
    const auto after = after_literal(at, literal);
    if (!after) return false;
    at = *after;
    spelt += literal;
    pattern.remove_prefix(literal.size());
    if (pattern.empty()) break;

    const std::string_view name = pattern.substr(1, pattern.find('}') - 1);
    pattern.remove_prefix(name.size() + 2);
    const std::string_view next = pattern.substr(0, find_operand(pattern));
    const bool is_detail = name == "detail";
    if (!is_detail) at = after_blanks(at);
    const auto end = is_detail ? end_of_detail(at, next) : end_of_word(at, next);
    if (!end || (*end == at && !is_detail && name != "value")) return false;
    if (is_detail && text_.substr(at).starts_with(' ') && !spelt.ends_with(' ')) spelt += ' ';
    spelt += found[name] = on_one_line(text_.substr(at, *end - at), is_detail ? " " : "");
    at = *end;
  }
  at_ = at;
  spelt_ += spelt;
  if (captures) *captures = std::move(found);
  return true;
}

std::optional<std::int64_t> Cursor::take_count() {
  constexpr std::size_t kMostDigits = 7;
  std::size_t at = after_blanks(at_);
  std::string digits;
  while (at < text_.size() && digits.size() <= kMostDigits) {
    const bool is_wrapped = text_[at] == '\n' && at + 1 < text_.size() && is_digit(text_[at + 1]);
    if (!is_digit(text_[at]) && !is_wrapped) break;
    if (!is_wrapped) digits += text_[at];
    ++at;
  }
  // "5m" is the age in the next row of a table.
  if (digits.empty() || digits.size() > kMostDigits || (at < text_.size() && is_in_word(text_[at])))
    return std::nullopt;
  at_ = at;
  spelt_ += digits;
  return parse_integer(digits);
}

std::string Cursor::take_unknown_clause() {
  const std::size_t start = after_blanks(at_);
  std::size_t end = start;
  for (; end < text_.size() && end - start < kLongestUnknown; ++end) {
    const char letter = text_[end];
    const char next = end + 1 < text_.size() ? text_[end + 1] : '\n';
    if (letter == '\n' || letter == ';' || (letter == '.' && is_ignored(next))) break;
    if (text_.substr(end).starts_with(" ...")) break;
    if (letter == ',' && Cursor(text_, end + 1).sees_count()) break;
    if (letter == '"' && (next == ',' || next == '}')) break;  // A JSON string ends.
  }
  const std::string_view clause = utf8_prefix(text_.substr(start), end - start);
  at_ = start + clause.size();
  spelt_ += trimmed(clause);
  return std::string(trimmed(clause));
}

void Cursor::skip(std::size_t bytes) {
  at_ += bytes;
  spelt_ += " ...";
}

bool Cursor::may_see(std::string_view pattern) const {
  const std::size_t at = after_blanks(at_);
  return pattern.front() == '{' ||
         (at < text_.size() && folded(text_[at]) == folded(pattern.front()));
}

bool Cursor::is_at_line_end() const {
  return after_blanks(at_) == text_.size() ||
         text_.substr(at_, after_blanks(at_) - at_).find('\n') != std::string_view::npos;
}

std::size_t Cursor::after_blanks(std::size_t at) const {
  while (at < text_.size() && is_ignored(text_[at])) ++at;
  return at;
}

std::optional<std::size_t> Cursor::after_literal(std::size_t at, std::string_view literal) const {
  for (const char letter : literal) {
    if (is_ignored(letter)) continue;
    at = after_blanks(at);
    if (at == text_.size() || folded(text_[at]) != folded(letter)) return std::nullopt;
    ++at;
  }
  return at;
}

// The shortest word that `next` follows.
std::optional<std::size_t> Cursor::end_of_word(std::size_t at, std::string_view next) const {
  if (std::ranges::all_of(next, is_ignored)) return end_of_last_word(at);
  for (std::size_t end = at; end < text_.size() && end - at < kLongestWord; ++end) {
    if (after_literal(end, next)) return end;
    if (!is_in_word(text_[end]) && text_[end] != '\n') break;
  }
  return std::nullopt;
}

std::size_t Cursor::end_of_last_word(std::size_t at) const {
  const auto end_from = [&](std::size_t from) {
    while (from < text_.size() && from - at < kLongestWord && is_in_word(text_[from])) ++from;
    return from;
  };
  std::size_t end = end_from(at);
  if (end > at && text_.substr(end, 1) == "\n") {
    // The next line holds the rest of the word if the clause ends right after it.
    const std::size_t rest_end = end_from(end + 1);
    const std::string_view rest = text_.substr(end + 1, rest_end - end - 1);
    const bool ends_clause = rest.ends_with('.') || text_.substr(rest_end, 1) == ",";
    if (ends_clause && (text_[end - 1] != '.' || rest.find('/') != std::string_view::npos))
      end = rest_end;
  }
  while (end > at && (text_[end - 1] == '.' || text_[end - 1] == '\n')) --end;
  return end;
}

std::optional<std::size_t> Cursor::end_of_detail(std::size_t at, std::string_view next) const {
  if (next.empty()) return end_of_last_detail(at);
  for (std::size_t end = at; end < text_.size() && end - at < kLongestDetail; ++end) {
    if (!is_ignored(text_[end]) && after_literal(end, next)) {
      // Quotes before `next` belong to the detail, unless the pattern has them.
      while (end > at && is_ignored(next.front()) && is_ignored(text_[end - 1])) --end;
      return end;
    }
    if (text_[end] == ';' || text_.substr(end, 2) == "\n\n") break;
  }
  return std::nullopt;
}

// It ends with its line, its clause, or the string or log field that holds it.
std::size_t Cursor::end_of_last_detail(std::size_t at) const {
  const std::size_t start = at;
  int depth = 0;
  bool is_quoted = false;
  for (; at < text_.size() && at - start < kLongestDetail; ++at) {
    const char letter = text_[at];
    const char next = at + 1 < text_.size() ? text_[at + 1] : '\n';
    if (letter == '\n' || letter == '\t' || letter == ';') break;
    if (letter == '{' || letter == '[' || letter == '(') ++depth;
    if ((letter == '}' || letter == ']' || letter == ')') && --depth < 0) break;
    if (depth > 0) continue;
    if (letter == '.' && is_ignored(next) && !is_quoted) break;
    if (letter != '"') continue;
    if (!is_quoted && !is_in_word(next)) break;
    is_quoted = !is_quoted;
  }
  return start + utf8_prefix(text_.substr(start), at - start).size();
}

}  // namespace schedscope
