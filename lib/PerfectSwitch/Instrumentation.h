//===- Instrumentation.h - Tools that watch the comparisons -----*- C++ -*-===//
//
// Coverage for fuzzers and the data-flow sanitizers put no attribute on a
// function. Their passes follow ours in a compile, so they are looked for in
// the pipeline; in a link they have run, and are known by their symbols.
//
// gcov and -fprofile-instr-generate need no care: their counters are already
// ordinary stores, which a rewrite keeps.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTSWITCH_INSTRUMENTATION_H
#define PERFECTSWITCH_INSTRUMENTATION_H

#include "Refusal.h"

namespace llvm {
class Function;
class Module;
class PassBuilder;
} // namespace llvm

namespace perfectswitch {

/// Has the pipelines of \p PB tell findInstrumentation of their later passes.
void watchForInstrumentation(llvm::PassBuilder &PB);

/// The refusal for a tool that has instrumented \p M or is about to; or null.
const Refusal *findInstrumentation(const llvm::Module &M);

/// Whether the back end will have \p F report each call of it to a tracer.
bool getsHooks(const llvm::Function &F);

} // namespace perfectswitch

#endif // PERFECTSWITCH_INSTRUMENTATION_H
