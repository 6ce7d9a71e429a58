//===- NulSearch.h - Where a string ends ------------------------*- C++ -*-===//
//
// Each search gives the position of the first NUL in Limit bytes, or Limit, in
// 64 bits. None can fault unless a byte up to that NUL does.
//
// A search may stick out of the string's object. LLVM takes a read that is
// larger than an object to be of some other, and would move it across the
// stores that fill the string. So it is never told the size of a search.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTSWITCH_REWRITE_NULSEARCH_H
#define PERFECTSWITCH_REWRITE_NULSEARCH_H

#include "Plan/Measuring.h"
#include "llvm/IR/IRBuilder.h"

namespace perfectswitch {

/// \p Limit is at most Plan.Limit. In blocks, it must not be 0.
llvm::Value *emitSearchForNul(llvm::IRBuilderBase &Builder,
                              const Measuring &Plan, const TargetInfo &Target,
                              llvm::Value *Pointer, llvm::Value *Limit);

/// Branches to \p AtNul or to \p AtLimit. Gives the position.
llvm::Value *emitLoopToNul(llvm::IRBuilderBase &Builder, llvm::Value *Pointer,
                           llvm::Value *Limit, llvm::BasicBlock *AtNul,
                           llvm::BasicBlock *AtLimit);

/// \p V, of which the optimizer knows nothing. For a pointer, the copy also
/// depends on what it points to.
llvm::Value *emitOpaqueCopy(llvm::IRBuilderBase &Builder, llvm::Value *V);

/// An empty block after the builder's.
llvm::BasicBlock *createNextBlock(llvm::IRBuilderBase &Builder,
                                  const llvm::Twine &Name);

} // namespace perfectswitch

#endif // PERFECTSWITCH_REWRITE_NULSEARCH_H
