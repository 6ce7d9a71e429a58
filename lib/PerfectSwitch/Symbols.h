//===- Symbols.h - What is known of addresses -------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_SYMBOLS_H
#define PERFECTSWITCH_SYMBOLS_H

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Operator.h"

namespace perfectswitch {

/// Whether an attribute or a pragma names the section of \p Object.
inline bool isPlacedByUser(const llvm::GlobalObject &Object) {
  if (const auto *Variable = llvm::dyn_cast<llvm::GlobalVariable>(&Object))
    return Variable->hasSection() || Variable->hasImplicitSection();
  const auto *F = llvm::dyn_cast<llvm::Function>(&Object);
  return Object.hasSection() ||
         (F && F->hasFnAttribute("implicit-section-name"));
}

/// \p Address as a base and a number of bytes. LLVM's own routine would look
/// through an alias, which the dynamic linker may bind to another address.
inline std::pair<llvm::Value *, llvm::APInt>
splitAddress(llvm::Value *Address, const llvm::DataLayout &DL,
             bool AllowNonInbounds) {
  llvm::APInt Offset(DL.getIndexTypeSizeInBits(Address->getType()), 0);
  while (auto *Element = llvm::dyn_cast<llvm::GEPOperator>(Address)) {
    llvm::APInt Sum = Offset;
    if ((!AllowNonInbounds && !Element->isInBounds()) ||
        !Element->accumulateConstantOffset(DL, Sum))
      break;
    Offset = Sum;
    Address = Element->getPointerOperand();
  }
  return {Address, Offset};
}

} // namespace perfectswitch

#endif // PERFECTSWITCH_SYMBOLS_H
