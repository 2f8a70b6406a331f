// LLVM's pass managers, for the files that instantiate them.

#pragma once

#include <llvm/Config/llvm-config.h>
#include <llvm/IR/PassManager.h>

#if LLVM_VERSION_MAJOR < 19
// Instrumentation knows a function by the address of this tag. Without the declaration, which later
// headers have, we would get a private copy, and `-print-after` would crash.
extern template struct llvm::Any::TypeId<const llvm::Function *>;
#endif
