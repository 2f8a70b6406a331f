/* atomopt's C API, for drivers that link LLVM and build their own pipeline.
 *
 * Errors are LLVM's: a function returns NULL or an LLVMErrorRef, which the caller must pass to
 * LLVMGetErrorMessage or LLVMConsumeError. A bad argument gives an error and changes nothing.
 *
 * Options are the text that the pass takes in a pipeline, such as "strategy=dpp;fp=exact". NULL and
 * "" mean the defaults. The environment is not read.
 *
 * Any number of threads may call at once, each with its own LLVMContextRef and
 * LLVMTargetMachineRef.
 *
 * SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
 */

#ifndef ATOMOPT_H
#define ATOMOPT_H

#include <llvm-c/Error.h>
#include <llvm-c/TargetMachine.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The version of this library, such as "0.1.0". */
const char *atomopt_version(void);

/* The major version of LLVM that this library was built for. With any other LLVM in the process,
 * the functions below return an error. */
unsigned atomopt_llvm_version(void);

/* What happened to one instruction. The strings live until the handler returns. */
typedef struct atomopt_remark {
  LLVMBool passed;      /* true if it was rewritten, false if it was left alone */
  const char *name;     /* an identifier for the rewrite or the reason */
  const char *message;  /* the same in words */
  const char *function; /* the function that holds it */
  const char *file;     /* "" without debug information */
  unsigned line;        /* 0 without debug information */
  unsigned column;
} atomopt_remark;

typedef void (*atomopt_remark_handler)(const atomopt_remark *remark, void *user_data);

/* Runs the lane folds and then the atomic pass on every function of an amdgcn module. Call it after
 * your last IR optimisation, just before emitting code.
 *
 * Remarks go to `handler`, on the calling thread, or with NULL to the context's own diagnostic
 * handler. After an internal error, the function that it names has lost its body: discard the
 * module. */
LLVMErrorRef atomopt_run(LLVMModuleRef module, LLVMTargetMachineRef machine, const char *options,
                         atomopt_remark_handler handler, void *user_data);

/* Registers the passes with an llvm::PassBuilder that has a target machine: by name, and with
 * `options` at the end of the optimising default pipelines. Call it once for a builder. Remarks and
 * internal errors go to the diagnostic handler of the module's context. */
LLVMErrorRef atomopt_register(void *pass_builder, const char *options);

/* Takes LLVM's own atomic optimiser out of the back end, for the whole process, unless LLVM's
 * command line chose a strategy for it. Call it once, before any thread emits code. No other
 * function here changes global state. */
LLVMErrorRef atomopt_disable_llvm_pass(void);

#ifdef __cplusplus
}
#endif

#endif
