// Edits that the C API does not offer in every supported LLVM.

#include "Text.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;
using namespace atomopt::core;

namespace {

AtomicRMWInst::BinOp operationCalled(Text Name) {
  for (unsigned Code = AtomicRMWInst::FIRST_BINOP; Code <= AtomicRMWInst::LAST_BINOP; ++Code) {
    auto Operation = static_cast<AtomicRMWInst::BinOp>(Code);
    if (AtomicRMWInst::getOperationName(Operation) == Name.ref())
      return Operation;
  }
  return AtomicRMWInst::BAD_BINOP;
}

} // namespace

extern "C" {

/// Declares the overload of intrinsic `ID` that has this type. Null if there is none.
Function *AtomoptDeclareIntrinsic(Module *M, unsigned ID, FunctionType *Signature) {
  SmallVector<Intrinsic::IITDescriptor> Table;
  Intrinsic::getIntrinsicInfoTableEntries(ID, Table);
  ArrayRef<Intrinsic::IITDescriptor> Rest = Table;
  SmallVector<Type *> Overloads;
  if (Intrinsic::matchIntrinsicSignature(Signature, Rest, Overloads) !=
      Intrinsic::MatchIntrinsicTypes_Match)
    return nullptr;
#if LLVM_VERSION_MAJOR >= 20
  return Intrinsic::getOrInsertDeclaration(M, ID, Overloads);
#else
  return Intrinsic::getDeclaration(M, ID, Overloads);
#endif
}

void AtomoptBuildFence(IRBuilder<> *Builder, bool Release, Text Scope) {
  Builder->CreateFence(Release ? AtomicOrdering::Release : AtomicOrdering::Acquire,
                       Builder->getContext().getOrInsertSyncScopeID(Scope.ref()));
}

/// An atomicrmw on the memory of `Model`, with its scope, ordering, alignment and metadata.
Value *AtomoptBuildAtomicLike(IRBuilder<> *Builder, AtomicCmpXchgInst *Model, Text Operation,
                              Value *Operand) {
  AtomicRMWInst *I = Builder->CreateAtomicRMW(
      operationCalled(Operation), Model->getPointerOperand(), Operand, Model->getAlign(),
      Model->getMergedOrdering(), Model->getSyncScopeID());
  I->copyMetadata(*Model);
  return I;
}

Value *AtomoptBuildLoadLike(IRBuilder<> *Builder, AtomicRMWInst *Model, Type *Loaded,
                            Value *Pointer) {
  LoadInst *I = Builder->CreateAlignedLoad(Loaded, Pointer, Model->getAlign());
  I->setAtomic(AtomicOrdering::Monotonic, Model->getSyncScopeID());
  return I;
}

Value *AtomoptBuildCmpXchgLike(IRBuilder<> *Builder, AtomicRMWInst *Model, Value *Pointer,
                               Value *Expected, Value *New) {
  AtomicCmpXchgInst *I = Builder->CreateAtomicCmpXchg(
      Pointer, Expected, New, Model->getAlign(), AtomicOrdering::Monotonic,
      AtomicOrdering::Monotonic, Model->getSyncScopeID());
  I->copyMetadata(*Model);
  return I;
}

void AtomoptSetOperation(AtomicRMWInst *I, Text Operation) {
  I->setOperation(operationCalled(Operation));
}

void AtomoptSetCallee(CallInst *Call, Function *Callee) { Call->setCalledFunction(Callee); }

void AtomoptForgetAliasing(Instruction *I) {
  for (unsigned Kind : {LLVMContext::MD_tbaa, LLVMContext::MD_tbaa_struct,
                        LLVMContext::MD_alias_scope, LLVMContext::MD_noalias})
    I->setMetadata(Kind, nullptr);
}

/// Moves `I` and what follows it to a new block, which the old one branches to.
BasicBlock *AtomoptSplitBefore(Instruction *I, Text Name) {
  return I->getParent()->splitBasicBlock(I, Name.ref());
}

void AtomoptMoveBefore(Instruction *I, Instruction *Next) {
  I->moveBefore(*Next->getParent(), Next->getIterator());
}

void AtomoptFoldBranch(BasicBlock *Block) { ConstantFoldTerminator(Block); }

/// Erases `Doomed`, and then what is dead among `Suspects`, the operands of either, and theirs.
void AtomoptErase(Instruction **Doomed, size_t DoomedCount, Value **Suspects, size_t SuspectCount) {
  SmallVector<WeakTrackingVH> Dead(Suspects, Suspects + SuspectCount);
  for (Instruction *I : ArrayRef(Doomed, DoomedCount)) {
    Dead.append(I->value_op_begin(), I->value_op_end());
    I->dropAllReferences();
  }
  for (Instruction *I : ArrayRef(Doomed, DoomedCount))
    I->eraseFromParent();
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Dead);
}
}
