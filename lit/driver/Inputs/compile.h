/* What the tests of the C API share: reading a module, and turning it into assembly. */

#include <atomopt.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Target.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void require(int condition, const char *what) {
  if (!condition) {
    fprintf(stderr, "failed: %s\n", what);
    exit(EXIT_FAILURE);
  }
}

static inline void initialize(void) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmPrinter();
}

static inline LLVMModuleRef read_module(LLVMContextRef context, const char *path) {
  char *message;
  LLVMMemoryBufferRef text;
  LLVMModuleRef module;
  require(!LLVMCreateMemoryBufferWithContentsOfFile(path, &text, &message), "open the input");
  require(!LLVMParseIRInContext(context, text, &module, &message), "parse the input");
  return module;
}

static inline LLVMTargetMachineRef create_machine(const char *triple, const char *cpu) {
  char *message;
  LLVMTargetRef target;
  require(!LLVMGetTargetFromTriple(triple, &target, &message), "find the target");
  return LLVMCreateTargetMachine(target, triple, cpu, "", LLVMCodeGenLevelDefault, LLVMRelocPIC,
                                 LLVMCodeModelDefault);
}

/* The caller frees the result. */
static inline char *assembly(LLVMModuleRef module, LLVMTargetMachineRef machine) {
  char *message;
  LLVMMemoryBufferRef code;
  require(!LLVMTargetMachineEmitToMemoryBuffer(machine, module, LLVMAssemblyFile, &message, &code),
          "emit code");
  char *text = strndup(LLVMGetBufferStart(code), LLVMGetBufferSize(code));
  LLVMDisposeMemoryBuffer(code);
  return text;
}

/* Prints the outcome of a call, and consumes it. */
static inline void show(const char *call, LLVMErrorRef error) {
  printf("%s: %s\n", call, error ? LLVMGetErrorMessage(error) : "ok");
}
