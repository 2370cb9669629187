#pragma once

#include <concepts>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"

namespace schedscope {

// The name of a sentence in the catalogue, such as "NodePorts.PortFreed".
class ReasonCode {
 public:
  // Implicit, so that a literal will do. A literal that is not a code does not compile.
  consteval ReasonCode(const char* text) : text_(text) {
    const std::string_view code(text);
    if (code.find('.') == code.npos || code.find(' ') != code.npos) not_a_code();
  }

  const char* text() const { return text_; }

 private:
  static void not_a_code();

  const char* text_;
};

// Why something happened, as data: a code, and the values that its sentence names. Logic asks for
// the code and the operands. Only the edge makes the sentence, from a Catalogue.
//
//   Reason("NodePorts.TakenBy").with("port", port).with("pod", holder)
class Reason {
 public:
  struct Operand {
    const char* name;
    std::string text;
    std::vector<Reason> parts;  // Instead of text: one reason within this one, or a list.
    bool is_list = false;

    bool operator==(const Operand& other) const;
  };

  Reason();  // No reason. Its sentence is "".
  explicit Reason(ReasonCode code);
  // Words that are the same in every language: Kubernetes' own, or the user's.
  static Reason verbatim(std::string_view text);

  // Not inline, because the engine has a thousand places that make a reason.
  Reason(const Reason& other);
  Reason(Reason&& other) noexcept;
  Reason& operator=(const Reason& other);
  Reason& operator=(Reason&& other) noexcept;
  ~Reason();

  // `value` is text, an integer, a Reason, or a range of those. The operand named "count" also
  // chooses between a sentence's singular and plural.
  template <class Value>
  Reason&& with(const char* name, const Value& value) && {
    set(name, value);
    return std::move(*this);
  }
  // `name` must last for ever, as a literal or a Symbol's text does.
  template <class Value>
  void set(const char* name, const Value& value) {
    if constexpr (std::same_as<Value, Reason>) {
      add(name, value);
    } else if constexpr (std::ranges::range<Value> &&
                         !std::convertible_to<Value, std::string_view>) {
      add_list(name);
      for (const auto& item : value) add_item(as_reason(item));
    } else {
      add_text<PassedPart<Value>>(name, value);
    }
  }

  bool empty() const { return code_ == nullptr && operands_.empty(); }
  bool is(ReasonCode code) const { return this->code() == code.text(); }
  std::string_view code() const { return code_ ? code_ : ""; }  // "" if empty or verbatim.
  const std::vector<Operand>& operands() const { return operands_; }
  const Operand* find(std::string_view name) const;
  // The text of that operand, or "".
  std::string_view operator[](std::string_view name) const;

  bool operator==(const Reason& other) const;

 private:
  static const Reason& as_reason(const Reason& reason) { return reason; }  // NOLINT(*-const-ref-*)
  template <class Value>
  static Reason as_reason(const Value& value) {
    return verbatim(cat(value));
  }
  template <class Value>
  [[gnu::noinline]] void add_text(const char* name, Value value) {
    add(name, TextPart(value));
  }
  void add(const char* name, const TextPart& value);
  void add(const char* name, const Reason& inner);
  void add_list(const char* name);
  void add_item(const Reason& item);

  const char* code_ = nullptr;
  std::vector<Operand> operands_;
};

// The items as one reason, each joined to those before it by a code such as "List.Or".
Reason join_reasons(const std::vector<Reason>& items, ReasonCode joint);

// Its sentence in English, for exceptions, tests and text that is stored in an object.
std::string in_english(const Reason& reason);

}  // namespace schedscope
