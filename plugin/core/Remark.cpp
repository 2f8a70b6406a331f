// Optimisation remarks.

#include "Text.h"

#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Instruction.h>

using namespace llvm;
using namespace atomopt::core;

namespace {

constexpr const char *PassName = "atomopt";

template <typename Remark> void emit(Instruction *I, Text Name, Text Message) {
  Remark Emitted(PassName, Name.ref(), I);
  Emitted << Message.ref();
  I->getContext().diagnose(Emitted);
}

} // namespace

extern "C" {

bool AtomoptWantsRemarks(Function *F) {
  LLVMContext &Context = F->getContext();
  return Context.getLLVMRemarkStreamer() != nullptr ||
         Context.getDiagHandlerPtr()->isAnyRemarkEnabled(PassName);
}

void AtomoptEmitRemark(Instruction *I, bool Passed, Text Name, Text Message) {
  (Passed ? emit<OptimizationRemark> : emit<OptimizationRemarkMissed>)(I, Name, Message);
}
}
