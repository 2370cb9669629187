#include "cel/pattern.h"

#include <algorithm>
#include <cctype>

#include "base/text.h"

namespace schedscope::cel {
namespace {

using Term = Pattern::Term;
using Shape = Term::Shape;
using Characters = Pattern::Characters;

void require_ascii(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 128; })) return;
  throw NotModelled{Reason("CelFeature.PatternBeyondAscii")};
}

// `ranges` holds the first and last character of each.
Characters characters_in(std::string_view ranges) {
  Characters set;
  for (std::size_t i = 0; i < ranges.size(); i += 2) {
    for (unsigned char c = ranges[i]; c <= static_cast<unsigned char>(ranges[i + 1]); ++c)
      set[c] = true;
  }
  return set;
}

class PatternReader {
 public:
  explicit PatternReader(std::string_view source) : rest_(source), ignores_case_(take("(?i)")) {}

  Term whole() {
    Term term = choice(0);
    if (!rest_.empty()) throw Refusal{Reason("Regex.UnexpectedParenthesis")};
    return term;
  }

 private:
  bool take(std::string_view prefix) {
    if (!rest_.starts_with(prefix)) return false;
    rest_.remove_prefix(prefix.size());
    return true;
  }

  char next(ReasonCode if_ended) {
    if (rest_.empty()) throw Refusal{Reason(if_ended)};
    const char letter = rest_.front();
    rest_.remove_prefix(1);
    return letter;
  }

  Term choice(int depth) {
    check_depth(depth);
    Term term{Shape::Choice};
    do {
      Term& sequence = term.parts.emplace_back();
      while (!rest_.empty() && rest_[0] != '|' && rest_[0] != ')') {
        sequence.parts.push_back(repeated(depth));
      }
    } while (take("|"));
    return term;
  }

  Term repeated(int depth) {
    Term repeat{Shape::Repeat};
    if (take_count(repeat)) throw Refusal{Reason("Regex.NothingToRepeat")};
    Term single = atom(depth);
    if (!take_count(repeat)) return single;
    take("?");  // Laziness changes where a match ends, but not whether there is one.
    repeat.parts.push_back(std::move(single));
    return repeat;
  }

  bool take_count(Term& repeat) {
    const auto between = [&](std::int64_t least, std::int64_t most) {
      repeat.least = static_cast<int>(least);
      repeat.most = static_cast<int>(most);
      return true;
    };
    if (take("*")) return between(0, INT32_MAX);
    if (take("+")) return between(1, INT32_MAX);
    if (take("?")) return between(0, 1);
    // A brace that does not hold a count stands for itself.
    const std::size_t end = rest_.find_first_not_of("0123456789,", 1);
    if (!rest_.starts_with('{') || end == std::string_view::npos || rest_[end] != '}') return false;
    const auto bounds = split(rest_.substr(1, end - 1), ",");
    if (bounds.empty() || bounds.size() > 2 || bounds[0].empty()) return false;
    rest_.remove_prefix(end + 1);
    const std::int64_t least = parse_integer(bounds[0]).value_or(INT64_MAX);
    const std::int64_t most =
        bounds.back().empty() ? least : parse_integer(bounds.back()).value_or(INT64_MAX);
    if (most < least || most > 1000) throw Refusal{Reason("Regex.InvalidRepeatCount")};
    return between(least, bounds.back().empty() ? INT32_MAX : most);
  }

  Term atom(int depth) {
    if (take("^")) return {Shape::Start};
    if (take("$")) return {Shape::End};
    if (take(".")) return {Shape::Character, ~characters_in("\n\n")};
    if (take("[")) return {Shape::Character, bracket()};
    if (!take("(")) return {Shape::Character, with_both_cases(member())};
    if (!take("?:") && take("?")) throw NotModelled{Reason("CelFeature.PatternFlags")};
    Term group = choice(depth + 1);
    next("Regex.MissingParenthesis");
    return group;
  }

  Characters bracket() {
    const bool negated = take("^");
    Characters set;
    do {
      if (rest_.starts_with("[:")) throw NotModelled{Reason("CelFeature.PatternClass")};
      const Characters first = member();
      set |= first;
      if (first.count() != 1 || rest_.starts_with("-]") || !take("-")) continue;
      const Characters last = member();
      if (last.count() != 1 || lowest(last) < lowest(first))
        throw Refusal{Reason("Regex.InvalidRange")};
      set |= characters_in(cat(lowest(first), lowest(last)));
    } while (!take("]"));
    return negated ? ~with_both_cases(set) : with_both_cases(set);
  }

  // One character, or a class such as \d.
  Characters member() {
    char letter = next("Regex.MissingBracket");
    if (letter != '\\') return Characters().set(letter);
    letter = next("Regex.TrailingBackslash");
    if (!std::isalnum(letter)) return Characters().set(letter);
    constexpr const char* kClasses[] = {"09", "09AZ__az", "\t\n\f\r  "};
    const std::size_t index = std::string_view("dwsDWS").find(letter);
    if (index == std::string_view::npos)
      throw NotModelled{Reason("CelFeature.PatternEscape").with("letter", letter)};
    const Characters set = characters_in(kClasses[index % 3]);
    return index < 3 ? set : ~set;
  }

  static char lowest(const Characters& set) {
    char letter = 0;
    while (!set[letter]) ++letter;
    return letter;
  }

  Characters with_both_cases(Characters set) const {
    for (int lower = 'a', upper = 'A'; ignores_case_ && lower <= 'z'; ++lower, ++upper) {
      set[lower] = set[upper] = set[lower] || set[upper];
    }
    return set;
  }

  std::string_view rest_;
  bool ignores_case_;
};

// Carries the whole set of places that a match may have reached, so it never backtracks.
struct PatternMatcher {
  using Places = std::vector<std::uint8_t>;

  Places after(const Term& term, Places from) {
    budget.spend(from.size());
    Places to(from.size());
    switch (term.shape) {
      case Shape::Character:
        for (std::size_t i = 0; i < text.size(); ++i)
          to[i + 1] = from[i] && term.characters[text[i]];
        break;
      case Shape::Start:
        to.front() = from.front();
        break;
      case Shape::End:
        to.back() = from.back();
        break;
      case Shape::Sequence:
        for (const Term& part : term.parts) from = after(part, std::move(from));
        return from;
      case Shape::Choice:
        for (const Term& part : term.parts) add(to, after(part, from));
        break;
      case Shape::Repeat:
        for (int count = 0; count < term.least; ++count)
          from = after(term.parts[0], std::move(from));
        for (int count = term.least; add(to, from) && count < term.most; ++count) {
          from = after(term.parts[0], std::move(from));
        }
    }
    return to;
  }

  // Whether that added any.
  static bool add(Places& places, const Places& more) {
    bool grew = false;
    for (std::size_t i = 0; i < places.size(); ++i) {
      grew |= more[i] > places[i];
      places[i] |= more[i];
    }
    return grew;
  }

  std::string_view text;
  Budget& budget;
};

}  // namespace

Pattern::Pattern(std::string_view source) {
  require_ascii(source);
  root_ = PatternReader(source).whole();
}

bool Pattern::is_found_in(std::string_view text, Budget& budget) const {
  require_ascii(text);
  const auto ends =
      PatternMatcher{text, budget}.after(root_, PatternMatcher::Places(text.size() + 1, 1));
  return std::ranges::count(ends, 1) > 0;
}

}  // namespace schedscope::cel
