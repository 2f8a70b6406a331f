// A driver's own PassBuilder gains the passes, by name and in its default pipelines.
// RUN: %system c++ -std=c++17 -fno-rtti %s -o %t %link-atomopt
// RUN: %t %inputs/sum.ll 'default<O2>' | %check-sum=OURS
// RUN: %t %inputs/sum.ll 'amdgpu-atomic-optimizer<volatile=keep>' | %check-sum=OURS

// A bad option in a pipeline is an error for the driver to handle.
// RUN: %t %inputs/sum.ll 'amdgpu-atomic-optimizer<fp=loose>' | FileCheck %s
// CHECK:     without a machine: the pass builder has no target machine
// CHECK:     parse: {{.*}}amdgpu-atomic-optimizer<fp=loose>
// CHECK-NOT: atomic_add

#include "Inputs/compile.h"

#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>

using namespace llvm;

int main(int, char **Arguments) {
  initialize();
  require(!atomopt_disable_llvm_pass(), "disable LLVM's pass");
  LLVMModuleRef Input = read_module(LLVMContextCreate(), Arguments[1]);
  LLVMTargetMachineRef Machine = create_machine("amdgcn-amd-amdhsa", "gfx942");
  LLVMSetModuleDataLayout(Input, LLVMCreateTargetDataLayout(Machine));

  PassBuilder WithoutMachine;
  show("without a machine", atomopt_register(&WithoutMachine, nullptr));

  PassBuilder Builder(reinterpret_cast<TargetMachine *>(Machine));
  require(!atomopt_register(&Builder, "volatile=keep"), "register");
  ModulePassManager Pipeline;
  if (Error Failure = Builder.parsePassPipeline(Pipeline, Arguments[2])) {
    show("parse", wrap(std::move(Failure)));
    return 0;
  }

  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Components;
  ModuleAnalysisManager Modules;
  Builder.registerLoopAnalyses(Loops);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerCGSCCAnalyses(Components);
  Builder.registerModuleAnalyses(Modules);
  Builder.crossRegisterProxies(Loops, Functions, Components, Modules);
  Pipeline.run(*unwrap(Input), Modules);
  puts(assembly(Input, Machine));
}
