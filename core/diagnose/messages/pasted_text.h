#pragma once

// Reading known wordings from text that has been through terminals, chats and JSON.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace schedscope {

// Without colours, escapes, frames and quotation marks at the margin. Lines end in "\n".
std::string without_paste_marks(std::string_view text);

std::string_view trimmed(std::string_view text);

using Captures = std::map<std::string_view, std::string>;

// Blanks, line breaks, quotes and case never decide a match, so a line may be wrapped anywhere.
class Cursor {
 public:
  Cursor(std::string_view text, std::size_t at) : text_(text), at_(at) {}

  // Moves on only if the pattern is next. In it, {detail} stands for any text, {value} for a word
  // or nothing, and any other name in braces for a word.
  bool take(std::string_view pattern, Captures* captures = nullptr);
  std::optional<std::int64_t> take_count();
  // Takes text that no pattern knows: up to the next count, the sentence's end or the line's.
  std::string take_unknown_clause();
  // Passes over so many bytes, and leaves a mark in what is spelt.
  void skip(std::size_t bytes);

  // At the same place, with nothing spelt.
  Cursor fresh() const { return {text_, at_}; }
  bool sees(std::string_view pattern) const { return fresh().take(pattern); }
  // A quick look at the first letter.
  bool may_see(std::string_view pattern) const;
  bool sees_count() const { return fresh().take_count().has_value(); }
  bool is_at_line_end() const;
  std::size_t position() const { return at_; }
  std::string_view rest() const { return text_.substr(at_); }
  // All that was taken, as its author wrote it.
  const std::string& spelt() const { return spelt_; }

 private:
  std::size_t after_blanks(std::size_t at) const;
  std::optional<std::size_t> after_literal(std::size_t at, std::string_view literal) const;
  std::optional<std::size_t> end_of_word(std::size_t at, std::string_view next) const;
  std::size_t end_of_last_word(std::size_t at) const;
  std::optional<std::size_t> end_of_detail(std::size_t at, std::string_view next) const;
  std::size_t end_of_last_detail(std::size_t at) const;

  std::string_view text_;
  std::size_t at_;
  std::string spelt_;
};

}  // namespace schedscope
