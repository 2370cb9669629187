#include "base/json_writer.h"

namespace schedscope {

void JsonWriter::value(std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  raw("\"");
  std::size_t written = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if (byte >= 0x20 && byte != '"' && byte != '\\') continue;
    out_.append(text.substr(written, i - written));
    written = i + 1;
    if (byte < 0x20) {
      out_.append("\\u00").append(1, kHex[byte >> 4U]).append(1, kHex[byte & 0xFU]);
    } else {
      out_.append(1, '\\').append(1, text[i]);
    }
  }
  out_.append(text.substr(written)).append(1, '"');
}

void JsonWriter::raw(std::string_view json) {
  if (after_value_) out_ += ',';
  out_ += json;
  after_value_ = true;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  out_ += ':';
  after_value_ = false;
  return *this;
}

void JsonWriter::open(char bracket) {
  raw(std::string_view(&bracket, 1));
  after_value_ = false;
}

void JsonWriter::close(char bracket) {
  out_ += bracket;
  after_value_ = true;
}

}  // namespace schedscope
