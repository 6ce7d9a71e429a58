//===- WordFollower.h - Whether a word begins so ----------------*- C++ -*-===//

#ifndef PERFECTSWITCH_REWRITE_WORDFOLLOWER_H
#define PERFECTSWITCH_REWRITE_WORDFOLLOWER_H

#include "Target.h"
#include "llvm/IR/IRBuilder.h"

namespace perfectswitch {

/// Whether one of \p Words, which end in a NUL, begins with the \p Count bytes
/// at \p Pointer. There is at least one byte, and none is a NUL.
llvm::Value *emitIsBeginning(llvm::IRBuilderBase &Builder,
                             const TargetInfo &Target,
                             llvm::ArrayRef<std::string> Words,
                             llvm::Value *Pointer, llvm::Value *Count);

} // namespace perfectswitch

#endif // PERFECTSWITCH_REWRITE_WORDFOLLOWER_H
