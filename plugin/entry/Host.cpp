// The state of the host: its command line, its target machine and its diagnostics.

#include "Callback.h"

#include <llvm/IR/Function.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;
using namespace atomopt::entry;

extern "C" {

/// Acts as if the command line had `-Name=Value`, unless it gave that option already.
void AtomoptDefaultOption(Text Name, Text Value) {
  cl::Option *Option = cl::getRegisteredOptions().lookup(Name.ref());
  if (Option && Option->getNumOccurrences() == 0)
    Option->addOccurrence(0, Name.ref(), Value.ref());
}

bool AtomoptMachineOptimizes(const TargetMachine *Machine) {
  return Machine->getOptLevel() != CodeGenOptLevel::None;
}

void AtomoptEmitError(const Function *F, Text Message) { F->getContext().emitError(Message.ref()); }

/// Replaces the body of `F`, which may be malformed, with `unreachable`.
void AtomoptDiscardBody(Function *F) {
  F->dropAllReferences();
  new UnreachableInst(F->getContext(), BasicBlock::Create(F->getContext(), "", F));
}
}
