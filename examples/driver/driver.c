/* A graphics or compute driver in miniature: LLVM IR in, an ELF code object out, through LLVM's C
 * API and atomopt.h. Like Mesa's, its output is relocatable, for the driver's own loader. */

#include <atomopt.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Target.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include <getopt.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static const char usage[] = "usage: driver [OPTION]... INPUT.ll OUTPUT.hsaco\n"
                            "  --cpu=NAME      the GPU to compile for (gfx942)\n"
                            "  --passes=TEXT   LLVM passes to run first, such as 'default<O2>'\n"
                            "  --options=TEXT  atomopt's options, such as 'fp=exact'\n"
                            "  --remarks       say what happens to each atomic\n"
                            "  --llvm-pass     leave the atomics to LLVM's own pass instead\n";

struct settings {
  const char *cpu, *passes, *options, *input, *output;
  bool remarks, llvm_pass;
};

static _Noreturn void fail(const char *message) {
  fprintf(stderr, "driver: %s\n", message);
  exit(EXIT_FAILURE);
}

static void check(LLVMErrorRef error) {
  if (error)
    fail(LLVMGetErrorMessage(error));
}

static struct settings parse_arguments(int argc, char **argv) {
  static const struct option known[] = {
      {"cpu", required_argument, NULL, 'c'},     {"passes", required_argument, NULL, 'p'},
      {"options", required_argument, NULL, 'o'}, {"remarks", no_argument, NULL, 'r'},
      {"llvm-pass", no_argument, NULL, 'l'},     {0}};
  struct settings settings = {.cpu = "gfx942"};
  for (int option; (option = getopt_long(argc, argv, "", known, NULL)) != -1;) {
    switch (option) {
    case 'c':
      settings.cpu = optarg;
      break;
    case 'p':
      settings.passes = optarg;
      break;
    case 'o':
      settings.options = optarg;
      break;
    case 'r':
      settings.remarks = true;
      break;
    case 'l':
      settings.llvm_pass = true;
      break;
    default:
      fail(usage);
    }
  }
  if (argc - optind != 2)
    fail(usage);
  settings.input = argv[optind];
  settings.output = argv[optind + 1];
  return settings;
}

static LLVMModuleRef read_module(LLVMContextRef context, const char *path) {
  char *message;
  LLVMMemoryBufferRef text;
  LLVMModuleRef module;
  if (LLVMCreateMemoryBufferWithContentsOfFile(path, &text, &message) ||
      LLVMParseIRInContext(context, text, &module, &message) ||
      LLVMVerifyModule(module, LLVMReturnStatusAction, &message))
    fail(message);
  LLVMDisposeMessage(message);
  return module;
}

/* Gives `module` the machine's data layout, and the HSA triple if it has none. */
static LLVMTargetMachineRef create_machine(LLVMModuleRef module, const char *cpu) {
  if (!*LLVMGetTarget(module))
    LLVMSetTarget(module, "amdgcn-amd-amdhsa");
  const char *triple = LLVMGetTarget(module);
  char *message;
  LLVMTargetRef target;
  if (LLVMGetTargetFromTriple(triple, &target, &message))
    fail(message);
  LLVMTargetMachineRef machine = LLVMCreateTargetMachine(
      target, triple, cpu, "", LLVMCodeGenLevelDefault, LLVMRelocPIC, LLVMCodeModelDefault);
  LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
  LLVMSetModuleDataLayout(module, layout);
  LLVMDisposeTargetData(layout);
  return machine;
}

static void print_remark(const atomopt_remark *remark, void *stream) {
  if (remark->line)
    fprintf(stream, "%s:%u:%u: ", remark->file, remark->line, remark->column);
  fprintf(stream, "%s: %s: %s\n", remark->function, remark->passed ? "passed" : "missed",
          remark->message);
}

int main(int argc, char **argv) {
  const struct settings settings = parse_arguments(argc, argv);

  /* Once for the process. */
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmPrinter();
  LLVMInitializeAMDGPUAsmParser();
  if (!settings.llvm_pass)
    check(atomopt_disable_llvm_pass());

  /* Once for each shader or kernel. */
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = read_module(context, settings.input);
  LLVMTargetMachineRef machine = create_machine(module, settings.cpu);
  if (settings.passes) {
    LLVMPassBuilderOptionsRef defaults = LLVMCreatePassBuilderOptions();
    check(LLVMRunPasses(module, settings.passes, machine, defaults));
    LLVMDisposePassBuilderOptions(defaults);
  }
  if (!settings.llvm_pass)
    check(atomopt_run(module, machine, settings.options, settings.remarks ? print_remark : NULL,
                      stdout));
  char *message;
  if (LLVMTargetMachineEmitToFile(machine, module, settings.output, LLVMObjectFile, &message))
    fail(message);

  LLVMDisposeTargetMachine(machine);
  LLVMContextDispose(context);
  return EXIT_SUCCESS;
}
