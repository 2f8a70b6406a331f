// A borrowed string, as Rust lays it out.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace atomopt::core {

struct Text {
  const char *Data;
  size_t Length;

  static Text of(llvm::StringRef String) { return {String.data(), String.size()}; }
  [[nodiscard]] llvm::StringRef ref() const { return {Data, Length}; }
};

} // namespace atomopt::core
