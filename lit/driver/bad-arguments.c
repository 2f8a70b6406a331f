// Bad arguments give errors, change nothing and do not end the process.
// RUN: %system cc %s -o %t %link-atomopt
// RUN: %t %inputs/sum.ll | FileCheck %s -DLLVM=%llvm-major

#include "Inputs/compile.h"

int main(int argc, char **argv) {
  require(argc == 2, "an input is given");
  initialize();
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = read_module(context, argv[1]);
  LLVMModuleRef host = LLVMModuleCreateWithNameInContext("host", context);
  LLVMTargetMachineRef machine = create_machine("amdgcn-amd-amdhsa", "gfx942");
  const char *before = LLVMPrintModuleToString(module);

  // CHECK: version {{[0-9]+\.[0-9]+\.[0-9]+}} for LLVM [[LLVM]]
  printf("version %s for LLVM %u\n", atomopt_version(), atomopt_llvm_version());
  // CHECK: run: the module is null
  show("run", atomopt_run(NULL, machine, NULL, NULL, NULL));
  // CHECK: run: the target machine is null
  show("run", atomopt_run(module, NULL, NULL, NULL, NULL));
  // CHECK: run: unknown option 'speed'
  show("run", atomopt_run(module, machine, "speed=high", NULL, NULL));
  // CHECK: run: invalid value '{{.+}}' for fp
  show("run", atomopt_run(module, machine, "fp=\xff", NULL, NULL));
  // CHECK: run: the target machine is not for amdgcn
  show("run", atomopt_run(module, create_machine("r600", ""), NULL, NULL, NULL));
  // CHECK: run: the module is not for amdgcn
  show("run", atomopt_run(host, machine, NULL, NULL, NULL));
  // CHECK: register: the pass builder is null
  show("register", atomopt_register(NULL, NULL));
  require(!strcmp(before, LLVMPrintModuleToString(module)), "the module is as it was");

  // CHECK: run: ok
  show("run", atomopt_run(module, machine, "", NULL, NULL));
  require(strcmp(before, LLVMPrintModuleToString(module)), "the module has changed");
}
