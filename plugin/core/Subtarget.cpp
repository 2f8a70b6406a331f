// What the back end knows about the GPU that a function is compiled for.

#include "Text.h"

#include <llvm/CodeGen/TargetLowering.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;
using namespace atomopt::core;

namespace {

Type *copyType(Type *Original, LLVMContext &Context) {
  if (auto *Vector = dyn_cast<FixedVectorType>(Original))
    return FixedVectorType::get(copyType(Vector->getElementType(), Context),
                                Vector->getNumElements());
  return Type::getPrimitiveType(Context, Original->getTypeID());
}

/// Copies into `Scratch` as much of a floating-point atomic as decides how it is lowered.
AtomicRMWInst *copyAtomic(AtomicRMWInst &I, Module &Scratch) {
  LLVMContext &Context = Scratch.getContext();
  Scratch.setDataLayout(I.getModule()->getDataLayout());
  auto *F = Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                             GlobalValue::ExternalLinkage, "", Scratch);
  for (Attribute A : I.getFunction()->getAttributes().getFnAttrs())
    if (A.isStringAttribute())
      F->addFnAttr(A.getKindAsString(), A.getValueAsString());

  SmallVector<StringRef> Scopes;
  I.getContext().getSyncScopeNames(Scopes);
  IRBuilder<> Builder(BasicBlock::Create(Context, "", F));
  AtomicRMWInst *Copy = Builder.CreateAtomicRMW(
      I.getOperation(), PoisonValue::get(Builder.getPtrTy(I.getPointerAddressSpace())),
      PoisonValue::get(copyType(I.getType(), Context)), I.getAlign(), I.getOrdering(),
      Context.getOrInsertSyncScopeID(Scopes[I.getSyncScopeID()]));
  if (!I.use_empty())
    Builder.CreateFreeze(Copy);

  SmallVector<StringRef> Kinds;
  I.getContext().getMDKindNames(Kinds);
  SmallVector<std::pair<unsigned, MDNode *>> Attached;
  I.getAllMetadataOtherThanDebugLoc(Attached);
  for (auto [Kind, Node] : Attached)
    if (Node->getNumOperands() == 0)
      Copy->setMetadata(Kinds[Kind], MDNode::get(Context, {}));
  return Copy;
}

} // namespace

extern "C" {

Text AtomoptCpu(TargetMachine *Machine, Function *F) {
  return Text::of(Machine->getSubtargetImpl(*F)->getCPU());
}

bool AtomoptHasFeature(TargetMachine *Machine, Function *F, Text Feature) {
  const TargetSubtargetInfo *Subtarget = Machine->getSubtargetImpl(*F);
  ArrayRef<SubtargetFeatureKV> Sorted = Subtarget->getAllProcessorFeatures();
  const SubtargetFeatureKV *Entry = lower_bound(Sorted, Feature.ref());
  return Entry != Sorted.end() && Feature.ref() == Entry->Key &&
         Subtarget->hasFeature(Entry->Value);
}

bool AtomoptBecomesCasLoop(TargetMachine *Machine, AtomicRMWInst *I) {
  const TargetLowering *Lowering =
      Machine->getSubtargetImpl(*I->getFunction())->getTargetLowering();
  auto Expands = [&](AtomicRMWInst *Atomic) {
    return Lowering->shouldExpandAtomicRMWInIR(Atomic) ==
           TargetLowering::AtomicExpansionKind::CmpXChg;
  };
  if (!I->isFloatingPointOperation())
    return Expands(I);
  // The back end emits a remark when asked about floats, which must not reach the user twice.
  LLVMContext Context;
  Module Scratch("", Context);
  return Expands(copyAtomic(*I, Scratch));
}
}
