// LLVM's analyses. Each is computed when it is first asked, and cached by the analysis manager.

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/UniformityAnalysis.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

// Alias queries use a class that LLVM 20 renamed. Its vtable is bound at load time, so a strong
// reference would keep the library from loading far enough to report a host of the wrong version.
#if LLVM_VERSION_MAJOR >= 20
asm(".weak _ZTVN4llvm21SimpleCaptureAnalysisE");
#else
asm(".weak _ZTVN4llvm17SimpleCaptureInfoE");
#endif

namespace {

struct Subject {
  Function *F;
  FunctionAnalysisManager *Analyses;

  template <typename Analysis> [[nodiscard]] typename Analysis::Result &get() const {
    return Analyses->getResult<Analysis>(*F);
  }
  [[nodiscard]] DominatorTree &tree() const { return get<DominatorTreeAnalysis>(); }
};

} // namespace

extern "C" {

bool AtomoptIsDivergentUse(Subject S, Instruction *User, unsigned Operand) {
  return S.get<UniformityInfoAnalysis>().isDivergentUse(User->getOperandUse(Operand));
}

bool AtomoptIsReachable(Subject S, BasicBlock *Block) {
  return S.tree().isReachableFromEntry(Block);
}

bool AtomoptDominates(Subject S, BasicBlock *A, BasicBlock *B) { return S.tree().dominates(A, B); }

/// `Block` is reachable. Null for the entry block.
BasicBlock *AtomoptImmediateDominator(Subject S, BasicBlock *Block) {
  DomTreeNode *Parent = S.tree().getNode(Block)->getIDom();
  return Parent != nullptr ? Parent->getBlock() : nullptr;
}

/// Brings the dominator tree up to date after edits, and drops every other analysis.
void AtomoptRefresh(Subject S) {
  PreservedAnalyses Kept;
  Kept.preserve<DominatorTreeAnalysis>();
  S.Analyses->invalidate(*S.F, Kept);
  if (auto *Tree = S.Analyses->getCachedResult<DominatorTreeAnalysis>(*S.F))
    Tree->recalculate(*S.F);
}

void AtomoptPromote(Subject S, AllocaInst **Variables, size_t Count) {
  PromoteMemToReg(ArrayRef(Variables, Count), S.tree());
}

bool AtomoptIsIrreducible(Subject S) {
  ReversePostOrderTraversal<const Function *> Order(S.F);
  return containsIrreducibleCFG<const BasicBlock *>(Order, S.get<LoopAnalysis>());
}

Loop *AtomoptLoopOf(Subject S, BasicBlock *Block) {
  return S.get<LoopAnalysis>().getLoopFor(Block);
}

Loop *AtomoptLoopParent(Loop *L) { return L->getParentLoop(); }

bool AtomoptLoopContains(Loop *L, BasicBlock *Block) { return L->contains(Block); }

/// The header comes first.
BasicBlock *const *AtomoptLoopBlocks(Loop *L, size_t *Count) {
  *Count = L->getNumBlocks();
  return L->getBlocks().data();
}

bool AtomoptLoopMustProgress(Loop *L) { return isFinite(L) || isMustProgress(L); }

bool AtomoptLoopIsCounted(Subject S, Loop *L) {
  auto &Evolution = S.get<ScalarEvolutionAnalysis>();
  return !isa<SCEVCouldNotCompute>(Evolution.getSymbolicMaxBackedgeTakenCount(L));
}

/// Keeps the dominator tree and the loops up to date.
void AtomoptDedicateExits(Subject S, Loop *L) {
  formDedicatedExitBlocks(L, &S.tree(), &S.get<LoopAnalysis>(), nullptr, false);
}

/// Whether `Other` may read or write what `Atomic`, an atomicrmw or an intrinsic, does.
bool AtomoptMayAlias(Subject S, Instruction *Atomic, Instruction *Other) {
  AAResults &Aliases = S.get<AAManager>();
  if (auto *Call = dyn_cast<CallBase>(Atomic))
    return isModOrRefSet(Aliases.getModRefInfo(Other, Call));
  return isModOrRefSet(Aliases.getModRefInfo(Other, MemoryLocation::get(Atomic)));
}
}
