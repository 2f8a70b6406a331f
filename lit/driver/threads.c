// Threads with different options and targets each get the code and remarks that they get alone.
// RUN: %system cc -pthread %s -o %t %link-atomopt
// RUN: %t %inputs/sum.ll

#include "Inputs/compile.h"

#include <pthread.h>

enum { THREADS = 4, ROUNDS = 20 };

struct job {
  const char *cpu, *options;
  int expected_passed;
  const char *input;
  char *expected_code;
};

static void count_passed(const atomopt_remark *remark, void *passed) {
  *(int *)passed += remark->passed;
}

static char *compile(const struct job *job) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = read_module(context, job->input);
  LLVMTargetMachineRef machine = create_machine("amdgcn-amd-amdhsa", job->cpu);
  int passed = 0;
  require(!atomopt_run(module, machine, job->options, count_passed, &passed), "run");
  require(passed == job->expected_passed, "a thread gets its own remarks");
  char *code = assembly(module, machine);
  LLVMDisposeTargetMachine(machine);
  LLVMContextDispose(context);
  return code;
}

static void *repeat(void *argument) {
  const struct job *job = argument;
  for (int round = 0; round < ROUNDS; round++) {
    char *code = compile(job);
    require(!strcmp(code, job->expected_code), "a thread gets the same code every time");
    free(code);
  }
  return NULL;
}

int main(int argc, char **argv) {
  require(argc == 2, "an input is given");
  initialize();
  require(!atomopt_disable_llvm_pass(), "disable LLVM's pass");
  struct job jobs[THREADS] = {{"gfx942", "", 2},
                              {"gfx1100", "volatile=keep", 1},
                              {"gfx900", "strategy=iterative", 2},
                              {"gfx1030", "strategy=none", 0}};
  for (int i = 0; i < THREADS; i++) {
    jobs[i].input = argv[1];
    jobs[i].expected_code = compile(&jobs[i]);
  }
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++)
    require(!pthread_create(&threads[i], NULL, repeat, &jobs[i]), "start a thread");
  for (int i = 0; i < THREADS; i++)
    pthread_join(threads[i], NULL);
}
