// Hooks into a PassBuilder: its parser of pipelines, its default pipelines and its analyses.

#include "Callback.h"
#include "PassManager.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>

#include <functional>

using namespace llvm;
using namespace atomopt::entry;

namespace {

using Elements = ArrayRef<PassBuilder::PipelineElement>;
using FunctionParser = std::function<bool(StringRef, FunctionPassManager &, Elements)>;

// PassBuilder keeps two members that we need private. An explicit instantiation may name them.
TargetMachine *machineOf(PassBuilder &Builder);
SmallVectorImpl<FunctionParser> &functionParsersOf(PassBuilder &Builder);

template <auto Machine, auto FunctionParsers> struct PrivateMembers {
  friend TargetMachine *machineOf(PassBuilder &Builder) { return Builder.*Machine; }

  friend SmallVectorImpl<FunctionParser> &functionParsersOf(PassBuilder &Builder) {
    return Builder.*FunctionParsers;
  }
};
template struct PrivateMembers<&PassBuilder::TM, &PassBuilder::FunctionPipelineParsingCallbacks>;

struct Element {
  Text Name;
  FunctionPassManager *Passes;
};

enum class ExtensionPoint : uint8_t { PipelineStart, OptimizerLast, FullLinkLast };

struct Extension {
  ModulePassManager *Pipeline;
  bool Optimizing;
  bool PreLink;
};

/// The text that an element of a pipeline was parsed from.
std::string spell(StringRef Name, Elements Inner) {
  SmallVector<std::string> Parts;
  for (const PassBuilder::PipelineElement &Part : Inner)
    Parts.push_back(spell(Part.Name, Part.InnerPipeline));
  return Inner.empty() ? Name.str() : (Name + "(" + join(Parts, ",") + ")").str();
}

} // namespace

extern "C" {

TargetMachine *AtomoptBuilderMachine(PassBuilder *Builder) { return machineOf(*Builder); }

PassInstrumentationCallbacks *AtomoptBuilderInstrumentation(PassBuilder *Builder) {
  return Builder->getPassInstrumentationCallbacks();
}

/// Lets `Parser` claim the names of function passes, ahead of the target, in a pipeline over
/// functions, SCCs or modules.
void AtomoptParsePassNames(PassBuilder *Builder, Callback<Element, bool> Parser) {
  auto Parse = [Claim = Parser.adopt()](StringRef Name, FunctionPassManager &Passes,
                                        Elements Inner) {
    return Inner.empty() && Claim({Text::of(Name), &Passes});
  };
  SmallVectorImpl<FunctionParser> &FunctionParsers = functionParsersOf(*Builder);
  FunctionParsers.insert(FunctionParsers.begin(), Parse);

  Builder->registerPipelineParsingCallback(
      [Parse](StringRef Name, CGSCCPassManager &Pipeline, Elements Inner) {
        FunctionPassManager Passes;
        if (!Parse(Name, Passes, Inner))
          return false;
        Pipeline.addPass(createCGSCCToFunctionPassAdaptor(std::move(Passes)));
        return true;
      });

  // A text that starts with a claimed name now parses as a module pipeline, so whatever could
  // follow it in a function pipeline must be accepted here as well.
  Builder->registerPipelineParsingCallback(
      [Parse, Builder, Claimed = false](StringRef Name, ModulePassManager &Pipeline,
                                        Elements Inner) mutable {
        FunctionPassManager Passes;
        if (Parse(Name, Passes, Inner))
          Claimed = true;
        else if (!Claimed || Pipeline.isEmpty() ||
                 errorToBool(Builder->parsePassPipeline(Passes, spell(Name, Inner))))
          return false;
        Pipeline.addPass(createModuleToFunctionPassAdaptor(std::move(Passes)));
        return true;
      });
}

// The build for LLVM 18 reaches the extension points through the llvm-plugin crate.
#if LLVM_VERSION_MAJOR >= 19
void AtomoptExtendPipelines(PassBuilder *Builder, ExtensionPoint Point,
                            Callback<Extension, void> Extender) {
  // Only optimizer-last is told the phase, and only from LLVM 20 on.
  auto Extend = [Call = Extender.adopt()](ModulePassManager &Pipeline, OptimizationLevel Level,
                                          ThinOrFullLTOPhase Phase = ThinOrFullLTOPhase::None) {
    Call({&Pipeline, Level != OptimizationLevel::O0,
          Phase == ThinOrFullLTOPhase::ThinLTOPreLink ||
              Phase == ThinOrFullLTOPhase::FullLTOPreLink});
  };
  switch (Point) {
  case ExtensionPoint::PipelineStart:
    return Builder->registerPipelineStartEPCallback(Extend);
  case ExtensionPoint::OptimizerLast:
    return Builder->registerOptimizerLastEPCallback(Extend);
  case ExtensionPoint::FullLinkLast:
    return Builder->registerFullLinkTimeOptimizationLastEPCallback(Extend);
  }
}
#endif

/// Runs `Passes` on every function of `M`, outside any pipeline of the host.
void AtomoptRunPasses(FunctionPassManager *Passes, Module *M, TargetMachine *Machine) {
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Components;
  ModuleAnalysisManager Modules;
  PassBuilder Builder(Machine);
  Builder.registerLoopAnalyses(Loops);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerCGSCCAnalyses(Components);
  Builder.registerModuleAnalyses(Modules);
  Builder.crossRegisterProxies(Loops, Functions, Components, Modules);
  createModuleToFunctionPassAdaptor(std::move(*Passes), /*EagerlyInvalidate=*/true)
      .run(*M, Modules);
}
}
