//===- OffsetSet.h - Where in an object a pointer may be --------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_OFFSETSET_H
#define PERFECTSWITCH_EXPLORE_OFFSETSET_H

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/Operator.h"
#include <numeric>

namespace perfectswitch {

/// The offsets First + n * Stride, for every integer n. That tells the fields
/// of a table's rows apart, and can be widened only a few times.
struct OffsetSet {
  int64_t First = 0;
  int64_t Stride = 0;

  static OffsetSet any() { return {0, 1}; }

  /// The sum of a member of each.
  OffsetSet operator+(OffsetSet Other) const {
    int64_t Sum = First + Other.First;
    return llvm::isInt<62>(Sum) ? OffsetSet{Sum, std::gcd(Stride, Other.Stride)}
                                : any();
  }

  /// What \p GEP adds to its base.
  static OffsetSet of(const llvm::GEPOperator &GEP,
                      const llvm::DataLayout &DL) {
    if (!GEP.isInBounds() || GEP.getType()->isVectorTy() ||
        GEP.getSourceElementType()->isScalableTy())
      return any();
    OffsetSet Sum;
    for (auto It = gep_type_begin(GEP); It != gep_type_end(GEP); ++It) {
      const auto *Index = llvm::dyn_cast<llvm::ConstantInt>(It.getOperand());
      llvm::StructType *Struct = It.getStructTypeOrNull();
      auto Bytes = static_cast<int64_t>(
          Struct ? DL.getStructLayout(Struct)->getElementOffset(
                       Index->getZExtValue())
                 : It.getSequentialElementStride(DL));
      if (!llvm::isInt<31>(Bytes))
        return any();
      if (Struct)
        Sum = Sum + OffsetSet{Bytes};
      else if (Index && Index->getValue().isSignedIntN(31))
        Sum = Sum + OffsetSet{Bytes * Index->getSExtValue()};
      else
        Sum = Sum + OffsetSet{0, Bytes};
    }
    return Sum;
  }

  /// Takes in \p Other, and tells whether that added anything.
  bool widen(OffsetSet Other) {
    int64_t Old = Stride;
    Stride = std::gcd(std::gcd(Stride, Other.Stride), First - Other.First);
    return Stride != Old;
  }

  /// Whether \p Size bytes here can meet \p OtherSize bytes at \p Other.
  bool overlaps(int64_t Size, OffsetSet Other, int64_t OtherSize) const {
    int64_t Gap = Other.First - First;
    int64_t Step = std::gcd(Stride, Other.Stride);
    if (!Step)
      return Gap < Size && -Gap < OtherSize;
    Gap = (Gap % Step + Step) % Step;
    return Gap < Size || Step - Gap < OtherSize;
  }
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_OFFSETSET_H
