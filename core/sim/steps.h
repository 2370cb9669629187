#pragma once

#include "sim/scenario.h"

namespace schedscope {

Step decode_step(std::string_view json, const Behaviour& behaviour, Warnings& warnings);
// An item of a step that has `copies`, with the number of one of them filled in.
std::string numbered_copy(std::string_view json, std::int32_t number);
inline constexpr std::string_view kCopyNumber = "{n}";
// One manifest or a list of them, with any List opened. Empty text or null gives none.
Step::Apply decode_items(std::string_view json);
std::optional<Millis> decode_wait(const Field& wait);
std::optional<std::int32_t> decode_moves(const Field& moves, const Field& wait);
// `kind`, `name` and `namespace` of `field`.
Target decode_target(const Field& field);
// Where the target would be stored. A custom kind has a namespace only if one is given.
std::string key_of(const Target& target);

}  // namespace schedscope
