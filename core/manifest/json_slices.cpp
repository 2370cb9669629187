#include "manifest/json_slices.h"

#include <nlohmann/json.hpp>

#include "base/errors.h"
#include "base/text.h"

namespace schedscope {
namespace {

constexpr int kDeepestNesting = 100;

class Slicer {
 public:
  explicit Slicer(std::string_view text) : text_(text) {}

  template <class Each>
  void each_part(char open, char close, const char* wrong_type, const Each& read_part) {
    if (!accept(open)) throw InputError(wrong_type);
    if (accept(close)) return;
    for (bool more = true; more; more = accept(',')) read_part();
    expect(close);
  }

  std::string_view value() {
    skip_space();
    const std::size_t start = at_;
    int depth = 0;
    while (at_ < text_.size()) {
      const char next = text_[at_];
      if (depth == 0 && std::string_view(",:}] \t\r\n").find(next) != std::string_view::npos) break;
      ++at_;
      if (next == '"') {
        skip_string();
      } else if (next == '{' || next == '[') {
        if (++depth > kDeepestNesting) {
          throw InputError("nesting goes deeper than the limit of 100 levels; flatten it");
        }
      } else if (next == '}' || next == ']') {
        --depth;
      }
    }
    if (depth != 0 || at_ == start) fail();
    return text_.substr(start, at_ - start);
  }

  std::string_view key() {
    const std::string_view quoted = value();
    if (quoted.size() < 2 || quoted.front() != '"') fail();
    expect(':');
    return quoted.substr(1, quoted.size() - 2);
  }

 private:
  [[noreturn]] static void fail() { throw InputError("this is not valid JSON"); }

  void skip_string() {
    while (at_ < text_.size() && text_[at_] != '"') at_ += text_[at_] == '\\' ? 2 : 1;
    if (at_++ >= text_.size()) fail();
  }
  void skip_space() { at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size()); }
  bool accept(char wanted) {
    skip_space();
    if (at_ == text_.size() || text_[at_] != wanted) return false;
    ++at_;
    return true;
  }
  void expect(char wanted) {
    if (!accept(wanted)) fail();
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

// Half of a UTF-16 pair, as a cut-off emoji leaves, becomes U+FFFD, which is what Go makes of it.
std::string without_lone_surrogates(std::string text) {
  const auto is_half = [&](std::size_t at, std::string_view second_digits) {
    return at + 6 <= text.size() && lower_case(text.substr(at, 3)) == "\\ud" &&
           second_digits.find(text[at + 3]) != std::string_view::npos;
  };
  for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
    if (is_half(at, "89abAB") && is_half(at + 6, "cdefCDEF")) {
      at += 6;
    } else if (is_half(at, "89abcdefABCDEF")) {
      text.replace(at, 6, "\\ufffd");
    }
  }
  return text;
}

}  // namespace

std::vector<JsonMember> json_members(std::string_view object) {
  std::vector<JsonMember> members;
  members.reserve(6);
  Slicer slicer(object);
  slicer.each_part('{', '}', "expected a map of fields", [&] {
    const std::string_view key = slicer.key();
    members.push_back({key, slicer.value()});
  });
  return members;
}

std::vector<std::string_view> json_elements(std::string_view array) {
  std::vector<std::string_view> elements;
  Slicer slicer(array);
  slicer.each_part('[', ']', "expected a list; start each item with \"- \"",
                   [&] { elements.push_back(slicer.value()); });
  return elements;
}

Json parse_json(std::string_view text) {
  const auto parse = [](std::string_view json) {
    return Json::parse(json.data(), json.data() + json.size(), nullptr, false);
  };
  Json value = parse(text);
  if (value.is_discarded()) value = parse(without_lone_surrogates(std::string(text)));
  if (value.is_discarded()) throw InputError("this is not valid JSON, or holds an infinite number");
  return value;
}

}  // namespace schedscope
