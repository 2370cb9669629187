#pragma once

// The API server's defaults, validation and immutable fields, as far as `manifest` has no need to
// read them. A line is `PATH CHECK ARGUMENTS`.
//
// PATH, with dots between its parts; a lone dot is the value itself:
//   a|b          each of these fields
//   *            each item of a list
//   [a/b=x|y]    go on only if the field a.b has one of these values; nothing means absent.
//                `!=` is the opposite, and `old:` before the field reads it as it was stored
//
// CHECK:
//   is SHAPE                   the rules of that shape hold here
//   default JSON, kept, dropped    if absent, it becomes this, or stays as stored; it is removed
//   required, forbidden, filled    it must be there; must not; must not be ""
//   only KEYS                  a map with no other keys
//   one KEYS, at-most-one KEYS     so many of these keys are set
//   unique KEYS                no two items of the list agree in these keys, or as a whole. An item
//                              without the first key does not count
//   text, flag, time, quantity     its type
//   texts, no-empty-key        a map whose values are text; that has no key ""
//   one-of WORDS, not-starting WORDS
//   amount WORDS               one of these quantities, however it is spelt
//   range LEAST MOST           a whole number. `port` is the same, or else a port's name
//   at-most KEY, same-as KEY       no more than that field beside it; equal to it
//   longest N                  of a text or a list
//   label, domain, driver, key     a name of that sort
//   form NAME                  free text, whose pattern is in manifest/kept_fields.txt.
//                              The catalogue says how to write it, as Form.NAME
//   immutable JSON             JSON is what its absence means, if anything
//   immutable-but PATHS        with slashes between their parts
//   set-once

#include <span>
#include <string_view>

#include "api/behaviour.h"

namespace schedscope {

// Rules for a kind, for its defaults ("Job defaults"), or for a part that kinds share.
struct Shape {
  std::string_view name;
  std::string_view rules;
  // If set, the rules hold only in the releases where it is so.
  bool Behaviour::* flag = nullptr;
  bool flag_is_on = true;
};

std::span<const Shape> shapes();

}  // namespace schedscope
