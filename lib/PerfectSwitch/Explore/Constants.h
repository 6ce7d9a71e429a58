//===- Constants.h - Reading constant memory --------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_CONSTANTS_H
#define PERFECTSWITCH_EXPLORE_CONSTANTS_H

#include "Explore/ConstantMemory.h"
#include "Explore/Term.h"
#include "llvm/ADT/SetVector.h"

namespace perfectswitch {

/// Longer literals are compared by the old code. This bounds the depth of a
/// diagram.
inline constexpr size_t MaxLiteralBytes = 256;

/// Reads the tables and literals that a search uses.
class ConstantReader {
public:
  ConstantReader(Terms &Pool, ConstantMemory &Memory)
      : Pool(Pool), Memory(Memory) {}

  struct Place {
    llvm::GlobalVariable *Object;
    int64_t Offset;
    uint64_t ObjectSize;
  };
  /// Where \p Address is, if it is a fixed distance from a constant object.
  std::optional<Place> locate(TermId Address);

  /// Stuck if that is outside the object, or is not fixed before run time.
  TermId load(llvm::Type *Ty, Place At);
  /// Null unless that is a number.
  llvm::ConstantInt *loadInteger(llvm::Type *Ty, Place At);
  /// Up to \p Limit bytes; fewer if the object or what is known of it ends.
  /// With \p StopAtNul, a NUL is the last.
  std::string readBytes(Place At, uint64_t Limit, bool StopAtNul);

  /// How many times constant memory was read.
  uint64_t NumReads = 0;
  /// The objects that were read, in order.
  llvm::SmallSetVector<llvm::GlobalVariable *, 4> Objects;
  /// Their size, as far as it says how long a search of them may be.
  uint64_t ObjectBytes = 0;

private:
  void noteRead(Place At);

  Terms &Pool;
  ConstantMemory &Memory;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_CONSTANTS_H
