//===- Shape.h - An arm without its constants -------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_RECOGNIZE_SHAPE_H
#define PERFECTSWITCH_RECOGNIZE_SHAPE_H

#include "Recognize/Arm.h"
#include "Recognize/Storage.h"
#include "llvm/IR/Attributes.h"

namespace perfectswitch {

/// A place in an arm where a table could supply the value.
struct Hole {
  /// A position in Arm::Operands.
  unsigned Operand;
  /// Where in that operand, if it is an aggregate.
  llvm::SmallVector<unsigned, 1> Path;
  Storage Store;
  /// What this arm has there.
  llvm::Constant *Filling;
};

/// Arms with equal signatures differ only in what fills their holes, and in
/// promises that can be dropped: flags, alignment, metadata and these
/// attributes.
struct Shape {
  std::vector<uintptr_t> Signature;
  llvm::SmallVector<Hole, 1> Holes;
};

inline constexpr llvm::Attribute::AttrKind DroppableAttributes[] = {
    llvm::Attribute::Alignment,
    llvm::Attribute::Dereferenceable,
    llvm::Attribute::DereferenceableOrNull,
    llvm::Attribute::NonNull,
    llvm::Attribute::NoUndef,
    llvm::Attribute::Range};

Shape getShape(const Arm &A, const llvm::DataLayout &DL,
               const TargetInfo &Target);

} // namespace perfectswitch

#endif // PERFECTSWITCH_RECOGNIZE_SHAPE_H
