#include "base/json_writer.h"

#include <algorithm>
#include <utility>

#include "base/short_text.h"

namespace schedscope {

namespace {

bool needs_escape(char letter) {
  return static_cast<unsigned char>(letter) < 0x20 || letter == '"' || letter == '\\';
}

// Eight bytes at a time: subtracting sets the top bit of a byte that was too small, or zero.
bool any_needs_escape(std::string_view text) {
  if (text.size() < 8) return std::ranges::any_of(text, needs_escape);
  constexpr std::uint64_t kOnes = 0x0101'0101'0101'0101;
  std::uint64_t found = 0;
  for (std::size_t at = 0; at < text.size(); at += 8) {
    const std::uint64_t word = eight_bytes_at(text.data() + std::min(at, text.size() - 8));
    const std::uint64_t quotes = word ^ (kOnes * '"');
    const std::uint64_t backslashes = word ^ (kOnes * '\\');
    found |= ((word - kOnes * ' ') | (quotes - kOnes) | (backslashes - kOnes)) & ~word;
  }
  return (found & kOnes * 0x80) != 0;
}

std::string escaped(std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string out;
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') {
      out += cat('\\', letter);
    } else if (needs_escape(letter)) {
      out += cat("\\u00", kHex[letter / 16], kHex[letter % 16]);
    } else {
      out += letter;
    }
  }
  return out;
}

}  // namespace

void JsonWriter::value(std::string_view text) {
  if (any_needs_escape(text)) {
    raw(cat('"', escaped(text), '"'));
    return;
  }
  char* const at = begin_value(text.size() + 2);
  at[0] = at[text.size() + 1] = '"';
  copy_text(text, at + 1);
  length_ += text.size() + 2;
}

void JsonWriter::value(const char* text) { value(std::string_view(text)); }

void JsonWriter::value(const Reason& reason) {
  value(catalogue_ ? catalogue_->sentence(reason) : in_english(reason));
}

void JsonWriter::reason_field(std::string_view name, const Reason& reason) {
  if (reason.empty()) return;
  field(name, reason);
  if (reason.code().empty()) return;
  field(cat(name, "Code"), reason.code());
  if (!reason.operands().empty()) key(cat(name, "Operands")).operands(reason);
}

void JsonWriter::reason_list(std::string_view name, std::span<const Reason> reasons) {
  key(name).array(reasons);
  if (reasons.empty()) return;
  key(cat(name, "Data")).array(reasons, [&](const Reason& reason) { reason_data(reason); });
}

void JsonWriter::reason_data(const Reason& reason) {
  if (reason.code().empty()) return value(reason);
  object([&] {
    field("code", reason.code());
    if (!reason.operands().empty()) key("operands").operands(reason);
  });
}

void JsonWriter::operands(const Reason& reason) {
  object([&] {
    for (const Reason::Operand& operand : reason.operands()) {
      key(operand.name);
      if (operand.is_list) {
        array(operand.parts, [&](const Reason& item) { reason_data(item); });
      } else if (operand.parts.empty()) {
        value(operand.text);
      } else {
        reason_data(operand.parts.front());
      }
    }
  });
}

void JsonWriter::raw(std::string_view json) {
  copy_text(json, begin_value(json.size()));
  length_ += json.size();
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  put(':');
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::key(const char* name) { return key(std::string_view(name)); }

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
  if (length_ + bytes > capacity_) grow(bytes);
  return buffer_.get() + length_;
}

void JsonWriter::grow(std::size_t bytes) {
  capacity_ = std::max<std::size_t>(length_ + bytes + length_ / 2, 1000);
  const auto old = std::exchange(buffer_, std::make_unique_for_overwrite<char[]>(capacity_));
  copy_text({old.get(), length_}, buffer_.get());
}

}  // namespace schedscope
