#include "cel/tokens.h"

#include <cctype>
#include <cstdlib>

#include "base/text.h"

namespace schedscope::cel {
namespace {

void append_utf8(std::string& out, std::uint32_t code) {
  const unsigned following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  constexpr std::uint32_t kLeads[] = {0, 0xC0, 0xE0, 0xF0};
  out += static_cast<char>(kLeads[following] | code >> (6 * following));
  for (unsigned i = following; i > 0; --i) {
    out += static_cast<char>(0x80U | (code >> (6 * (i - 1)) & 0x3FU));
  }
}

class Tokenizer {
 public:
  explicit Tokenizer(std::string_view source) : source_(source) {}

  Token next() {
    skip_blanks();
    const std::size_t start = at_;
    Token token = read();
    token.offset = start;
    token.text = source_.substr(start, at_ - start);
    return token;
  }

 private:
  using Sort = Token::Sort;

  unsigned char peek(std::size_t ahead = 0) const {
    return at_ + ahead < source_.size() ? source_[at_ + ahead] : 0;
  }
  bool is_quote_next() const { return peek() == '"' || peek() == '\''; }

  bool take(std::string_view prefix) {
    if (!source_.substr(at_).starts_with(prefix)) return false;
    at_ += prefix.size();
    return true;
  }

  void skip_blanks() {
    for (;;) {
      while (std::isspace(peek())) ++at_;
      if (!take("//")) return;
      at_ = std::min(source_.find('\n', at_), source_.size());
    }
  }

  void skip_digits() {
    while (std::isdigit(peek())) ++at_;
  }

  Token read() {
    if (at_ == source_.size()) return {Sort::End};
    if (std::isdigit(peek()) || (peek() == '.' && std::isdigit(peek(1)))) return number();
    if (is_quote_next()) return string(false);
    if (std::isalpha(peek()) || peek() == '_') return word();
    for (const char* mark : {"==", "!=", "<=", ">=", "&&", "||"}) {
      if (take(mark)) return {Sort::Mark};
    }
    const char letter = source_[at_];
    if (std::string_view("()[]{}.,?:!<>+-*/%").find(letter) != std::string_view::npos) {
      ++at_;
      return {Sort::Mark};
    }
    if (letter == '=' || letter == '&' || letter == '|') {
      throw Refusal{Reason("Cel.SingleOperator").with("mark", letter), at_};
    }
    throw Refusal{Reason("Cel.StrayCharacter"), at_};
  }

  Token word() {
    const std::size_t start = at_;
    while (std::isalnum(peek()) || peek() == '_') ++at_;
    const std::string_view text = source_.substr(start, at_ - start);
    if (is_quote_next()) {
      const std::string prefix = lower_case(text);
      if (prefix == "r") return string(true);
      if (prefix == "b" || prefix == "br") throw NotModelled{Reason("CelFeature.Bytes")};
    }
    if (text == "true" || text == "false") {
      return {.sort = Sort::Literal, .value = Value::of_bool(text == "true")};
    }
    if (text == "null") return {Sort::Literal};
    return {text == "in" ? Sort::Mark : Sort::Name};
  }

  Token number() {
    const std::size_t start = at_;
    if (std::isxdigit(peek(2)) && take("0x")) {
      while (std::isxdigit(peek())) ++at_;
    }
    skip_digits();
    if (take("u") || take("U")) throw NotModelled{Reason("CelFeature.Unsigned")};
    const std::size_t whole_end = at_;
    if (std::isdigit(peek(1)) && take(".")) skip_digits();
    const std::size_t exponent = peek(1) == '+' || peek(1) == '-' ? 2 : 1;
    if (std::tolower(peek()) == 'e' && std::isdigit(peek(exponent))) {
      at_ += exponent;
      skip_digits();
    }
    if (at_ == whole_end) return {Sort::Integer};
    const std::string text(source_.substr(start, at_ - start));
    return {.sort = Sort::Literal, .value = Value::of_double(std::strtod(text.c_str(), nullptr))};
  }

  Token string(bool raw) {
    const std::size_t start = at_;
    std::string fence(3, source_[at_]);
    if (!take(fence)) {
      fence.resize(1);
      ++at_;
    }
    std::string text;
    while (!take(fence)) {
      if (at_ == source_.size() || (fence.size() == 1 && peek() == '\n')) {
        throw Refusal{Reason("Cel.UnclosedString").with("fence", fence), start};
      }
      if (!raw && take("\\")) {
        append_utf8(text, escape());
      } else {
        text += source_[at_++];
      }
    }
    return {.sort = Sort::Literal, .value = Value::of_text(text)};
  }

  std::uint32_t escape() {
    const std::size_t simple = std::string_view("abfnrtv\\'\"`?").find(static_cast<char>(peek()));
    if (simple != std::string_view::npos) {
      ++at_;
      return static_cast<unsigned char>("\a\b\f\n\r\t\v\\'\"`?"[simple]);
    }
    if (take("x") || take("X")) return code_point(2, 16, 0xFF);
    if (take("u")) return code_point(4, 16, 0xFFFF);
    if (take("U")) return code_point(8, 16, 0x10FFFF);
    return code_point(3, 8, 0xFF);
  }

  std::uint32_t code_point(int digits, std::uint32_t base, std::uint32_t highest) {
    const std::size_t start = at_ - 1;
    std::uint32_t code = 0;
    for (; digits > 0; --digits, ++at_) {
      const std::size_t digit =
          std::string_view("0123456789abcdef").find(static_cast<char>(std::tolower(peek())));
      if (digit >= base) break;
      code = code * base + static_cast<std::uint32_t>(digit);
    }
    if (digits == 0 && code <= highest) return code;
    throw Refusal{Reason("Cel.NotAnEscape"), start};
  }

  std::string_view source_;
  std::size_t at_ = 0;
};

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  Tokenizer tokenizer(source);
  std::vector<Token> tokens{tokenizer.next()};
  while (tokens.back().sort != Token::Sort::End) tokens.push_back(tokenizer.next());
  return tokens;
}

}  // namespace schedscope::cel
