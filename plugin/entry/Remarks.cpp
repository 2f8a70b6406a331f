// Diverts the remarks of one pass from a context's diagnostic handler to a callback.

#include "Callback.h"
#include "atomopt.h"

#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/LLVMContext.h>

using namespace llvm;
using namespace atomopt::entry;

namespace {

struct Diversion final : DiagnosticHandler {
  std::unique_ptr<DiagnosticHandler> Previous;
  std::string Pass;
  atomopt_remark_handler Handler = nullptr;
  void *UserData = nullptr;

  bool isAnyRemarkEnabled() const override { return true; }
  bool isPassedOptRemarkEnabled(StringRef Name) const override { return Name == Pass; }
  bool isMissedOptRemarkEnabled(StringRef Name) const override { return Name == Pass; }

  bool handleDiagnostics(const DiagnosticInfo &Diagnostic) override {
    const auto *Remark = dyn_cast<DiagnosticInfoIROptimization>(&Diagnostic);
    if (!Remark || Remark->getPassName() != Pass)
      return Previous->handleDiagnostics(Diagnostic);

    const DiagnosticLocation Place = Remark->getLocation();
    const std::string Name = Remark->getRemarkName().str();
    const std::string Message = Remark->getMsg();
    const std::string Function = Remark->getFunction().getName().str();
    const std::string File = Place.isValid() ? Place.getRelativePath().str() : "";
    const atomopt_remark Plain = {Remark->isPassed(), Name.c_str(), Message.c_str(),
                                  Function.c_str(),   File.c_str(), Place.getLine(),
                                  Place.getColumn()};
    Handler(&Plain, UserData);
    return true;
  }
};

} // namespace

extern "C" {

void AtomoptDivertRemarks(LLVMContext *Context, Text Pass, atomopt_remark_handler Handler,
                          void *UserData) {
  auto Diverted = std::make_unique<Diversion>();
  Diverted->Previous = Context->getDiagnosticHandler();
  Diverted->Pass = Pass.ref().str();
  Diverted->Handler = Handler;
  Diverted->UserData = UserData;
  Context->setDiagnosticHandler(std::move(Diverted));
}

/// Undoes `AtomoptDivertRemarks`.
void AtomoptRestoreRemarks(LLVMContext *Context) {
  const std::unique_ptr<DiagnosticHandler> Diverted = Context->getDiagnosticHandler();
  Context->setDiagnosticHandler(std::move(static_cast<Diversion &>(*Diverted).Previous));
}
}
