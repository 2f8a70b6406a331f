// How strings and closures cross between Rust and the entry shim. `src/llvm/entry/ffi.rs` holds the
// Rust side of everything in this folder.

#ifndef ATOMOPT_ENTRY_CALLBACK_H
#define ATOMOPT_ENTRY_CALLBACK_H

#include <llvm/ADT/StringRef.h>

#include <memory>

namespace atomopt::entry {

/// A borrowed string, with a layout that Rust can rely on.
struct Text {
  const char *Data;
  size_t Size;

  static Text of(llvm::StringRef String) { return {String.data(), String.size()}; }
  llvm::StringRef ref() const { return {Data, Size}; }
};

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

#endif
