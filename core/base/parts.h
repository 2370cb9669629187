#pragma once

// The embed's two engines are linked without some parts of the core, to be small. Every other
// program has them all. See "Two engines" in docs/architecture.md.

namespace schedscope {

struct Parts {
  bool speed_ups;   // Fast paths and checkpoints. No result depends on them.
  bool rare_kinds;  // Volumes and devices, with CEL.
};

// Defined by parts.cmake. The linker sees the values, and drops the code that they rule out.
extern const Parts kParts;

// Stands before code that few figures reach. The lean engine stops here, as it does at any throw,
// and the figure is played again on the full one. So an engine either runs the same code as the
// others, or gives no result. The linker drops the rest of the calling function.
inline void require_full_engine() {
  if (!kParts.rare_kinds) __builtin_trap();
}

}  // namespace schedscope
