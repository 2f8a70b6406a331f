// Function passes whose bodies are Rust closures, and the lists that hold them.

#include "Callback.h"
#include "PassManager.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/OptBisect.h>
#include <llvm/IR/PassInstrumentation.h>

#include <array>
#include <functional>

using namespace llvm;
using namespace atomopt::entry;

namespace {

struct Visit {
  Function *Visited;
  FunctionAnalysisManager *Analyses;
};

enum class Preserved : uint8_t { Everything, ControlFlow, DominatorTree, Nothing };

PreservedAnalyses toAnalyses(Preserved Kept) {
  if (Kept == Preserved::Everything)
    return PreservedAnalyses::all();
  PreservedAnalyses Analyses;
  if (Kept == Preserved::ControlFlow)
    Analyses.preserveSet<CFGAnalyses>();
  if (Kept == Preserved::DominatorTree)
    Analyses.preserve<DominatorTreeAnalysis>();
  return Analyses;
}

/// What `-time-passes` and IR dumps call each `PassName`. LLVM maps a class to a single name in
/// the pipeline, so every name that `-print-after` should know needs a class.
constexpr std::array<const char *, 3> ClassNames = {
    "AtomoptPass", "AtomoptPass<amdgpu-atomic-optimizer>", "AtomoptFoldLanesPass"};

template <size_t Name> struct RustPass : PassInfoMixin<RustPass<Name>> {
  std::string PipelineText;
  std::function<Preserved(const Visit &)> Body;

  static StringRef name() { return ClassNames[Name]; }

  /// The core must see optnone functions, to say why it leaves their atomics alone.
  static bool isRequired() { return true; }

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    // The pass manager asks `-opt-bisect-limit` only about passes that are not required.
    OptPassGate &Gate = F.getContext().getOptPassGate();
    if (Gate.isEnabled() && !Gate.shouldRunPass(name(), F.getName()))
      return PreservedAnalyses::all();
    return toAnalyses(Body({&F, &Analyses}));
  }

  void printPipeline(raw_ostream &Out, function_ref<StringRef(StringRef)> /*PassNames*/) {
    Out << PipelineText;
  }
};

template <size_t Name>
void addPass(FunctionPassManager &Passes, Text PipelineText, Callback<Visit, Preserved> Body) {
  Passes.addPass(RustPass<Name>{{}, PipelineText.ref().str(), Body.adopt()});
}

} // namespace

extern "C" {

FunctionPassManager *AtomoptCreatePasses() { return new FunctionPassManager; }

void AtomoptDisposePasses(FunctionPassManager *Passes) { delete Passes; }

void AtomoptAddPass(FunctionPassManager *Passes, size_t Name, Text PipelineText,
                    Callback<Visit, Preserved> Body) {
  constexpr std::array Add = {addPass<0>, addPass<1>, addPass<2>};
  Add[Name](*Passes, PipelineText, Body);
}

void AtomoptNamePass(PassInstrumentationCallbacks *Instrumentation, size_t Name, Text Spelling) {
  Instrumentation->addClassToPassName(ClassNames[Name], Spelling.ref());
}

/// Moves `Passes` to the end of `Pipeline`.
void AtomoptAppendPasses(ModulePassManager *Pipeline, FunctionPassManager *Passes) {
  Pipeline->addPass(createModuleToFunctionPassAdaptor(std::move(*Passes)));
}
}
