//===- ConstantMemory.h - Globals that nothing can write --------*- C++ -*-===//
//
// LLVM marks a static table constant only if it sees each access directly. This
// follows the address further: through calls, returns and private memory.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTSWITCH_EXPLORE_CONSTANTMEMORY_H
#define PERFECTSWITCH_EXPLORE_CONSTANTMEMORY_H

#include "llvm/ADT/DenseMap.h"

namespace llvm {
class GlobalVariable;
} // namespace llvm

namespace perfectswitch {

/// Answers are cached, so it must not outlive a global that it was asked about.
class ConstantMemory {
public:
  /// Why a global's initializer may not be what a load sees.
  enum class Doubt : uint8_t {
    None,
    /// The linker or the loader may supply other contents.
    DefinedElsewhere,
    /// Code outside the module can name it, or find it by its section.
    Exported,
    /// Its address goes where it cannot be followed.
    Escapes,
    Written
  };

  Doubt getDoubt(const llvm::GlobalVariable &GV);
  bool isConstant(const llvm::GlobalVariable &GV) {
    return getDoubt(GV) == Doubt::None;
  }

private:
  llvm::DenseMap<const llvm::GlobalVariable *, Doubt> Doubts;
  uint64_t Steps = 0;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_CONSTANTMEMORY_H
