#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/catalogue.h"
#include "base/text.h"

namespace schedscope {

// Writes JSON straight to text. A tree of a large report would take ten times the memory.
class JsonWriter {
 public:
  JsonWriter() = default;
  explicit JsonWriter(const Catalogue& catalogue) : catalogue_(&catalogue) {}

  void value(std::string_view text);
  void value(const char* text);
  void value(Symbol text) { value(text.view()); }
  void value(bool flag) { raw(flag ? "true" : "false"); }
  template <std::integral Number>
  void value(Number number) {
    TextPart::Digits digits;
    raw(TextPart(+number).view(digits));
  }
  void value(const Reason& reason);  // Its sentence.
  // `json` must be one whole JSON value.
  void raw(std::string_view json);

  JsonWriter& key(std::string_view name);
  JsonWriter& key(const char* name);
  JsonWriter& key(Symbol name) { return key(name.view()); }

  template <class Key, class Value>
  void field(const Key& name, const Value& content) {
    key(name).value(content);
  }
  // Leaves out what is empty, false or absent.
  template <class Value>
  void field_if(const char* name, const Value& content) {
    if (content != Value()) field(name, content);
  }
  template <class Value>
  void field_if(const char* name, const std::optional<Value>& content) {
    if (content) field(name, *content);
  }

  // The sentence as NAME, and the data as NAMECode and NAMEOperands. Nothing if it is empty.
  void reason_field(std::string_view name, const Reason& reason);
  // The sentences as NAME and, if there are any, their data in the same order as NAMEData.
  void reason_list(std::string_view name, std::span<const Reason> reasons);
  // {"code", "operands"}, or a string if the reason is verbatim.
  void reason_data(const Reason& reason);
  void operands(const Reason& reason);

  template <class Range>
  void list_if(const char* name, const Range& items) {
    if (!items.empty()) key(name).array(items);
  }

  template <class Body>
  void object(const Body& write_fields) {
    open('{');
    write_fields();
    close('}');
  }
  template <class Range, class Each>
  void array(const Range& items, const Each& write_item) {
    open('[');
    for (const auto& item : items) write_item(item);
    close(']');
  }
  template <class Range>
  void array(const Range& items) {
    array(items, [&](const auto& item) { this->value(item); });
  }
  // An array with an object for each item.
  template <class Range, class Each>
  void objects(const Range& items, const Each& write_fields) {
    array(items, [&](const auto& item) { object([&] { write_fields(item); }); });
  }
  // An object with a field for each pair.
  template <class Range>
  void map(const Range& pairs) {
    object([&] {
      for (const auto& [name, content] : pairs) field(name, content);
    });
  }

  std::string take() const { return {buffer_.get(), length_}; }

 private:
  void open(char bracket);
  void close(char bracket);
  char* begin_value(std::size_t longest);
  void put(char mark);
  char* room_for(std::size_t bytes);
  void grow(std::size_t bytes);

  const Catalogue* catalogue_ = nullptr;  // English, if null.
  // Filled by hand, because std::string's append is a library call for every few bytes.
  std::unique_ptr<char[]> buffer_;
  std::size_t capacity_ = 0;
  std::size_t length_ = 0;
  bool after_value_ = false;
};

}  // namespace schedscope
