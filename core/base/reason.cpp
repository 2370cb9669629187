#include "base/reason.h"

#include "base/catalogue.h"

namespace schedscope {

Reason::Reason() = default;
Reason::Reason(ReasonCode code) : code_(code.text()) {}
Reason::Reason(const Reason& other) = default;
Reason::Reason(Reason&& other) noexcept = default;
Reason& Reason::operator=(const Reason& other) = default;
Reason& Reason::operator=(Reason&& other) noexcept = default;
Reason::~Reason() = default;

Reason Reason::verbatim(std::string_view text) {
  return text.empty() ? Reason() : Reason().with("text", text);
}

const Reason::Operand* Reason::find(std::string_view name) const {
  for (const Operand& operand : operands_) {
    if (operand.name == name) return &operand;
  }
  return nullptr;
}

std::string_view Reason::operator[](std::string_view name) const {
  const Operand* operand = find(name);
  return operand ? std::string_view(operand->text) : std::string_view();
}

bool Reason::Operand::operator==(const Operand& other) const {
  return std::string_view(name) == other.name && text == other.text && parts == other.parts;
}

bool Reason::operator==(const Reason& other) const {
  return code() == other.code() && operands_ == other.operands_;
}

void Reason::add(const char* name, const TextPart& value) {
  TextPart::Digits digits;
  operands_.push_back({name, std::string(value.view(digits))});
}

void Reason::add(const char* name, const Reason& inner) {
  operands_.push_back({name});
  add_item(inner);
}

void Reason::add_list(const char* name) { operands_.push_back({.name = name, .is_list = true}); }

void Reason::add_item(const Reason& item) { operands_.back().parts.push_back(item); }

Reason join_reasons(const std::vector<Reason>& items, ReasonCode joint) {
  Reason all;
  for (const Reason& item : items) {
    all = &item == items.data() ? item : Reason(joint).with("before", all).with("next", item);
  }
  return all;
}

std::string in_english(const Reason& reason) { return Catalogue().sentence(reason); }

}  // namespace schedscope
