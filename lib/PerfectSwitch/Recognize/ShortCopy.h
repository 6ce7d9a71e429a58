//===- ShortCopy.h - Copies of a few chunks ---------------------*- C++ -*-===//
//
// LLVM expands a short memcpy of constant length in place. Merged with others
// it would become a library call, which is slower. So only lengths within a
// few chunks of one size are merged, and copied as overlapping chunks.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTSWITCH_RECOGNIZE_SHORTCOPY_H
#define PERFECTSWITCH_RECOGNIZE_SHORTCOPY_H

#include "llvm/IR/IntrinsicInst.h"

namespace perfectswitch {

inline bool isPlainCopy(const llvm::Value &V) {
  const auto *Copy = llvm::dyn_cast<llvm::MemCpyInst>(&V);
  return Copy && Copy->getIntrinsicID() == llvm::Intrinsic::memcpy &&
         !Copy->isVolatile();
}

/// The length of \p I if it is a plain memcpy of constant length, otherwise 0.
inline uint64_t getCopyLength(const llvm::Instruction &I) {
  if (!isPlainCopy(I))
    return 0;
  const auto *Length = llvm::dyn_cast<llvm::ConstantInt>(
      llvm::cast<llvm::MemCpyInst>(I).getLength());
  return Length ? Length->getLimitedValue() : 0;
}

/// The size of the chunks that \p I is merged in, or 0 if it is no short copy.
inline unsigned getCopyChunk(const llvm::Instruction &I) {
  uint64_t Length = getCopyLength(I);
  return Length < 4 ? 0 : Length < 16 ? 4 : Length <= 96 ? 16 : 0;
}

} // namespace perfectswitch

#endif // PERFECTSWITCH_RECOGNIZE_SHORTCOPY_H
