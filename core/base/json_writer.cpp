#include "base/json_writer.h"

#include <algorithm>

namespace schedscope {

void JsonWriter::value(std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  constexpr std::size_t kLongestEscape = 6;
  char* at = begin_value(text.size() * kLongestEscape + 2);
  *at++ = '"';
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < 0x20) {
      at = std::ranges::copy(std::string_view("\\u00"), at).out;
      *at++ = kHex[byte >> 4U];
      *at++ = kHex[byte & 0xFU];
      continue;
    }
    if (letter == '"' || letter == '\\') *at++ = '\\';
    *at++ = letter;
  }
  *at++ = '"';
  length_ = at - buffer_.data();
}

void JsonWriter::raw(std::string_view json) {
  std::ranges::copy(json, begin_value(json.size()));
  length_ += json.size();
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  put(':');
  after_value_ = false;
  return *this;
}

void JsonWriter::open(char bracket) {
  *begin_value(1) = bracket;
  ++length_;
  after_value_ = false;
}

void JsonWriter::close(char bracket) {
  put(bracket);
  after_value_ = true;
}

char* JsonWriter::begin_value(std::size_t longest) {
  if (after_value_) put(',');
  after_value_ = true;
  return room_for(longest);
}

void JsonWriter::put(char mark) {
  *room_for(1) = mark;
  ++length_;
}

char* JsonWriter::room_for(std::size_t bytes) {
  if (length_ + bytes > buffer_.size()) buffer_.resize(length_ + bytes + length_ / 2 + 512);
  return buffer_.data() + length_;
}

}  // namespace schedscope
