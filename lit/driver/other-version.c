// In another LLVM, played here by this program, every call that would touch it gives an error.
// RUN: %system cc %s -o %t %link-atomopt
// RUN: %t | FileCheck %s -DBUILT=%llvm-major

#include "Inputs/compile.h"

void LLVMGetVersion(unsigned *major, unsigned *minor, unsigned *patch) {
  *major = 99;
  *minor = 1;
  *patch = 2;
}

int main(void) {
  // CHECK-COUNT-3: built for LLVM [[BUILT]], but is loaded into LLVM 99.1.2
  show("run", atomopt_run(NULL, NULL, NULL, NULL, NULL));
  show("register", atomopt_register(NULL, NULL));
  show("disable", atomopt_disable_llvm_pass());
}
