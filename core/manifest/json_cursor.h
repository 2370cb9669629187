#pragma once

#include <string_view>

namespace schedscope {

// The reader in web/src/input takes it from the same file.
inline constexpr int kDeepestNesting =
#include "manifest/deepest_nesting.txt"
    ;

// Steps through JSON text. Whatever is out of place throws an InputError.
class JsonCursor {
 public:
  explicit JsonCursor(std::string_view text) : at_(text.data()), end_(at_ + text.size()) {}

  // The next character that is not white space, or 0 at the end.
  char peek() {
    while (at_ < end_ && is_space(*at_)) ++at_;
    return at_ < end_ ? *at_ : '\0';
  }
  bool accept(char wanted) {
    if (peek() != wanted) return false;
    ++at_;
    return true;
  }
  void expect(char wanted) {
    if (!accept(wanted)) fail();
  }
  bool is_at_end() { return peek() == '\0' && at_ == end_; }

  // After an opening bracket: calls `read_part` for each part, up to `close`.
  template <class Each>
  void each_part(char close, const Each& read_part) {
    if (accept(close)) return;
    for (bool more = true; more; more = accept(',')) read_part();
    expect(close);
  }

  // The text of the next value. Only its quotes and brackets are looked at.
  std::string_view take_value();
  struct Quoted {
    std::string_view text;  // With its quotes.
    bool is_plain = true;   // Printable ASCII with no escape.

    std::string_view inner() const { return text.substr(1, text.size() - 2); }
  };
  Quoted take_string();

  [[noreturn]] static void fail();
  [[noreturn]] static void fail_as_too_deep();

 private:
  static bool is_space(char c) {
    return c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t');
  }
  void pass_container();

  const char* at_;
  const char* end_;
};

}  // namespace schedscope
