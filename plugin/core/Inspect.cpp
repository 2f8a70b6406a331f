// What the C API cannot tell about a single value.

#include "Text.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/KnownBits.h>

#include <algorithm>

using namespace llvm;
using namespace atomopt::core;

namespace {

struct Effects {
  bool TouchesMemory, HasSideEffects, Returns, Atomic, Volatile, Speculatable, OnlyAHint;
};

struct Flags {
  bool Reassoc, Disjoint;
};

struct Indexing {
  Value *Index;
  int64_t Scale, Offset;
};

/// The metadata of `I`, but for its location and what it says about aliasing.
SmallVector<std::pair<unsigned, MDNode *>> behaviourMetadata(const Instruction &I) {
  SmallVector<std::pair<unsigned, MDNode *>> All;
  I.getAllMetadataOtherThanDebugLoc(All);
  erase_if(All, [](auto Entry) {
    return is_contained({LLVMContext::MD_tbaa, LLVMContext::MD_tbaa_struct,
                         LLVMContext::MD_alias_scope, LLVMContext::MD_noalias},
                        Entry.first);
  });
  return All;
}

} // namespace

extern "C" {

Text AtomoptOperationName(AtomicRMWInst *I) {
  return Text::of(AtomicRMWInst::getOperationName(I->getOperation()));
}

/// Empty unless `V` calls an intrinsic.
Text AtomoptIntrinsicName(Value *V) {
  auto *Call = dyn_cast<IntrinsicInst>(V);
  bool Known = Call != nullptr && Call->getIntrinsicID() != Intrinsic::not_intrinsic;
  return Text::of(Known ? Intrinsic::getBaseName(Call->getIntrinsicID()) : "");
}

void AtomoptEffects(Instruction *I, Effects *Out) {
  *Out = {I->mayReadOrWriteMemory(),
          I->mayHaveSideEffects(),
          I->willReturn() && !I->mayThrow(),
          I->isAtomic(),
          I->isVolatile(),
          isSafeToSpeculativelyExecute(I),
          I->isDebugOrPseudoInst() || isa<AssumeInst>(I)};
}

void AtomoptFlags(Value *V, Flags *Out) {
  auto *Math = dyn_cast<FPMathOperator>(V);
  auto *Or = dyn_cast<PossiblyDisjointInst>(V);
  *Out = {Math != nullptr && Math->hasAllowReassoc(), Or != nullptr && Or->isDisjoint()};
}

bool AtomoptHasSystemScope(AtomicCmpXchgInst *I) {
  return I->getSyncScopeID() == SyncScope::System ||
         I->getSyncScopeID() == I->getContext().getOrInsertSyncScopeID("one-as");
}

bool AtomoptIsNeverPoison(Value *V) { return isGuaranteedNotToBePoison(V); }

bool AtomoptIsStaticAlloca(AllocaInst *I) { return I->isStaticAlloca(); }

bool AtomoptHasDebugRecords(Function *F) {
  return F->getSubprogram() != nullptr && any_of(instructions(F), [](const Instruction &I) {
#if LLVM_VERSION_MAJOR >= 19
           if (I.hasDbgRecords())
             return true;
#endif
           return isa<DbgInfoIntrinsic>(I);
         });
}

bool AtomoptSameOperation(Instruction *A, Instruction *B) {
  return A->isSameOperationAs(B, Instruction::CompareIgnoringAlignment) &&
         behaviourMetadata(*A) == behaviourMetadata(*B);
}

/// Writes up to `Capacity` of the leading integers in the metadata `Kind`, and returns how many.
size_t AtomoptMetadataIntegers(Value *V, Text Kind, uint64_t *Out, size_t Capacity) {
  auto *I = dyn_cast<Instruction>(V);
  MDNode *Node =
      I != nullptr ? I->getMetadata(Kind.ref()) : cast<Function>(V)->getMetadata(Kind.ref());
  size_t Count = 0;
  for (; Node != nullptr && Count < std::min<size_t>(Capacity, Node->getNumOperands()); ++Count) {
    auto *Integer = mdconst::dyn_extract_or_null<ConstantInt>(Node->getOperand(Count));
    if (Integer == nullptr)
      break;
    Out[Count] = Integer->getLimitedValue();
  }
  return Count;
}

/// Succeeds if `V` is a getelementptr with at most one index that is not constant.
bool AtomoptIndexing(Function *F, Value *V, Indexing *Out) {
  auto *Gep = dyn_cast<GEPOperator>(V);
  if (Gep == nullptr || !V->getType()->isPointerTy())
    return false;
  const DataLayout &Layout = F->getParent()->getDataLayout();
  unsigned Bits = Layout.getIndexTypeSizeInBits(V->getType());
#if LLVM_VERSION_MAJOR >= 20
  SmallMapVector<Value *, APInt, 4> Indices;
#else
  MapVector<Value *, APInt> Indices;
#endif
  APInt Offset(Bits, 0);
  if (Bits > 64 || !Gep->collectOffset(Layout, Bits, Indices, Offset) || Indices.size() > 1)
    return false;
  *Out = {nullptr, 0, Offset.getSExtValue()};
  for (auto &[Index, Scale] : Indices)
    *Out = {Index, Scale.getSExtValue(), Out->Offset};
  return true;
}

/// `C` is a wide integer, or a vector of 32-bit ones. Null if the word is not known.
Constant *AtomoptConstantWord(Constant *C, unsigned Index) {
  auto *Integer = dyn_cast<ConstantInt>(C);
  if (Integer == nullptr || C->getType()->isVectorTy())
    return C->getType()->isVectorTy() ? C->getAggregateElement(Index) : nullptr;
  return ConstantInt::get(C->getContext(), Integer->getValue().extractBits(32, 32 * Index));
}

Value *AtomoptUnderlyingObject(Value *Pointer) { return getUnderlyingObject(Pointer); }

/// `V` is an integer of at most 64 bits.
void AtomoptKnownBits(Function *F, Value *V, uint64_t *Zeros, uint64_t *Ones) {
  KnownBits Known = computeKnownBits(V, F->getParent()->getDataLayout());
  *Zeros = Known.Zero.getZExtValue();
  *Ones = Known.One.getZExtValue();
}
}
