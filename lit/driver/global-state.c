// A run reads no environment, leaves LLVM's pass on, and gives the context its handler back.
// RUN: %system cc %s -o %t %link-atomopt
// RUN: env ATOMOPT_OPTIONS=strategy=none %t %inputs/sum.ll | %check-sum=BOTH

#include "Inputs/compile.h"

static void own_handler(LLVMDiagnosticInfoRef diagnostic, void *data) {}

static void count(const atomopt_remark *remark, void *counts) {
  require(*remark->name && *remark->message, "a remark has a name and a message");
  ((int *)counts)[remark->passed]++;
}

int main(int argc, char **argv) {
  require(argc == 2, "an input is given");
  initialize();
  LLVMContextRef context = LLVMContextCreate();
  LLVMContextSetDiagnosticHandler(context, own_handler, context);
  LLVMModuleRef module = read_module(context, argv[1]);
  LLVMTargetMachineRef machine = create_machine("amdgcn-amd-amdhsa", "gfx942");

  int counts[2] = {0, 0};
  require(!atomopt_run(module, machine, "volatile=keep", count, counts), "run");
  require(counts[0] == 1 && counts[1] == 1, "one missed and one passed remark");
  require(LLVMContextGetDiagnosticHandler(context) == own_handler, "the handler is back");
  require(LLVMContextGetDiagnosticContext(context) == context, "its data is back");
  puts(assembly(module, machine));
}
