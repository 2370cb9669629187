#include "manifest/json_slices.h"

#include <nlohmann/json.hpp>

#include "base/errors.h"
#include "base/json_writer.h"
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
    const char* const start = text_.data() + at_;
    const char* const end = text_.data() + text_.size();
    const char* next = start;
    int depth = 0;
    while (next < end && (depth > 0 || !ends_value(*next))) {
      const char mark = *next++;
      if (mark == '"') {
        next = after_string(next, end);
      } else if (mark == '{' || mark == '[') {
        if (++depth > kDeepestNesting) {
          throw InputError("nesting goes deeper than the limit of 100 levels; flatten it");
        }
      } else if (mark == '}' || mark == ']') {
        --depth;
      }
    }
    if (depth != 0 || next == start) fail();
    at_ = next - text_.data();
    return {start, next};
  }

  std::string_view key() {
    const std::string_view quoted = value();
    if (quoted.size() < 2 || quoted.front() != '"') fail();
    expect(':');
    return quoted.substr(1, quoted.size() - 2);
  }

 private:
  [[noreturn]] static void fail() { throw InputError("this is not valid JSON"); }

  static bool is_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }
  static bool ends_value(char c) {
    return c == ',' || c == ':' || c == '}' || c == ']' || is_space(c);
  }
  static const char* after_string(const char* next, const char* end) {
    while (next < end) {
      const char letter = *next++;
      if (letter == '"') return next;
      if (letter == '\\' && next < end) ++next;
    }
    fail();
  }
  void skip_space() {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
  }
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

void write_json(JsonWriter& out, const Json& value) {
  if (value.is_string()) {
    out.value(value.get_ref<const std::string&>());
  } else if (value.is_object()) {
    out.object([&] {
      for (const auto& [key, member] : value.get_ref<const Json::object_t&>())
        write_json(out.key(key), member);
    });
  } else if (value.is_array()) {
    out.array(value.get_ref<const Json::array_t&>(),
              [&](const Json& item) { write_json(out, item); });
  } else if (value.is_number_integer() && !value.is_number_unsigned()) {
    out.value(value.get<std::int64_t>());
  } else {
    out.raw(value.dump());
  }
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

std::string json_text(const Json& value) {
  JsonWriter out;
  write_json(out, value);
  return out.take();
}

}  // namespace schedscope
