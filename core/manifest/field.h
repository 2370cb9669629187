#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/behaviour.h"
#include "api/quantity.h"
#include "base/errors.h"
#include "base/sim_time.h"
#include "base/text.h"
#include "base/warnings.h"
#include "manifest/json_slices.h"

namespace schedscope {

// A warning that was given while a document was read.
struct Remark {
  enum class Kind : std::uint8_t { Note, BrokenRule, UnknownField, NotUnderstood };

  Kind kind;
  FieldPath path;
  Reason what;

  // It would have refused an object that did not come from a cluster.
  bool is_fault() const { return kind == Kind::BrokenRule || kind == Kind::UnknownField; }
  Reason warning() const;
};

struct Document {
  Json& root;
  const Behaviour& behaviour;
  Warnings& warnings;
  std::string subject;  // For warnings: "Pod default/web".
  // A real API server has accepted it, so what ours would refuse is only worth a warning.
  bool from_cluster = false;
  // A controller copied it from a stored object, whose unknown fields have had their warnings.
  bool is_copy = false;
  std::vector<Remark> remarks;
};

// A place in a document, present or not. Reading a value of the wrong type throws an InputError
// that says where. Null counts as absent, and absent reads as empty, zero or false.
class Field {
 public:
  explicit Field(Document& document) : document_(&document), value_(&document.root) {}

  // The overloads for a literal or a bare code keep hundreds of callers small.

  // `key` must outlive the result.
  Field operator[](std::string_view key) const;
  Field operator[](const char* key) const;
  explicit operator bool() const;
  // Fails if it is absent or "".
  const Field& required() const;
  // Refuses any other key. `known` is separated by spaces.
  const Field& only(std::string_view known) const;
  const Field& only(const char* known) const;

  std::vector<Field> items() const;
  std::vector<std::pair<std::string_view, Field>> entries() const;  // By key.

  bool is_text() const;
  std::string_view text() const;
  Symbol symbol() const { return Symbol(text()); }
  std::vector<Symbol> symbols() const;
  bool flag() const;
  std::int64_t integer() const;
  // `absent` if it is absent.
  std::int32_t int32(std::int32_t absent = 0, std::int32_t least = INT32_MIN,
                     std::int32_t most = INT32_MAX) const;
  Quantity quantity() const;
  std::optional<UnixSeconds> timestamp() const;
  std::optional<Millis> duration() const;
  // Its position among `choices`; 0 if it is absent or "".
  std::size_t choice(std::initializer_list<std::string_view> choices) const;

  // For a rule that the API server enforces: fails, or for an object from a cluster, warns.
  void refuse(const Reason& why) const;
  void refuse(ReasonCode why) const;
  [[noreturn]] void fail(const Reason& why) const;
  [[noreturn]] void fail(ReasonCode why) const;
  void warn(const Reason& what, Remark::Kind kind = Remark::Kind::Note) const;
  void warn(ReasonCode what, Remark::Kind kind = Remark::Kind::Note) const;
  // For a field that the API server drops while that feature gate is off. Silent if it is absent.
  void warn_dropped(const char* gate) const;

  // For defaulting. It must be present; `ensure` gives a child that is, and is a map.
  Json& json() const { return *value_; }
  Field ensure(std::string_view key) const;
  // Removes that child, with a warning unless `why` is empty. Returns whether it was there.
  bool drop(std::string_view key, const Reason& why, Remark::Kind kind = Remark::Kind::Note) const;

  Document& document() const { return *document_; }
  const Behaviour& behaviour() const { return document_->behaviour; }

 private:
  Field(Document* document, Json* value, std::string_view missing = {})
      : document_(document), value_(value), missing_(missing) {}

  [[noreturn]] void wrong_type(ReasonCode expected) const;
  // Found by searching, so that reading costs nothing for it.
  FieldPath path() const;

  Document* document_;
  Json* value_;               // Its nearest present ancestor, if it is missing.
  std::string_view missing_;  // The first key that is not there.
};

// "spec.containers[0].image".
std::string path_text(const FieldPath& path);
// Names the known word that `word` is most likely a typo for. Empty if none is close, so a sentence
// takes it as `{suggestion:then}`.
Reason did_you_mean(std::string_view word, std::span<const std::string_view> known);

}  // namespace schedscope
