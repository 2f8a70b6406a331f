// How closures cross between Rust and the entry shim. `src/llvm/entry/ffi.rs` holds the
// Rust side of everything in this folder.

#pragma once

#include "core/Text.h"

#include <memory>

namespace atomopt::entry {

using core::Text;

/// A Rust closure that C++ now owns. It takes one struct of arguments.
template <typename Arguments, typename Result> struct Callback {
  void *Closure;
  Result (*Call)(void *, const Arguments *);
  void (*Drop)(void *);

  /// Call this once: the last copy of the function object drops the closure.
  auto adopt() const {
    return [Owner = std::shared_ptr<void>(Closure, Drop), Call = Call](const Arguments &Given) {
      return Call(Owner.get(), &Given);
    };
  }
};

} // namespace atomopt::entry
