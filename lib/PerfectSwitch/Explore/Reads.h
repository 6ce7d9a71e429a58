//===- Reads.h - What a lookup may read -------------------------*- C++ -*-===//
//
// A lookup must not fault where the old code did not. It may read what the old
// code is sure to read for the same key, and what is known to be there.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTSWITCH_EXPLORE_READS_H
#define PERFECTSWITCH_EXPLORE_READS_H

#include "Explore/Machine.h"

namespace perfectswitch {

class Reads {
public:
  explicit Reads(Machine &M) : M(M), W(M.W), Pool(W.Pool) {}

  /// Whether the old code reads the string's byte at \p Position, for all of
  /// \p Keys.
  bool isByteRead(size_t Position, KeySet Keys);
  /// Whether the old code makes some read of the string only after a run-time
  /// test that may be of its length.
  bool mayBeBounded();
  /// Whether the \p Size bytes at \p Address are there, whatever the key.
  bool isDereferenceable(TermId Address, uint64_t Size) const;
  /// Whether \p Address is in an object that a word's load would exceed.
  bool isInTinyObject(TermId Address) const;
  /// Whether \p T can be computed at the root for all of \p Keys.
  bool canEvaluate(TermId T, KeySet Keys);
  /// The same, with no help from the old code.
  bool canSpeculate(TermId T) { return check(T, std::nullopt); }

  /// Only this many of the accesses are sure to be made.
  size_t NumAccesses = SIZE_MAX;
  /// The lookup is only made once the first byte has been read.
  bool HasFirstByte = false;

private:
  const llvm::Value *getBase(TermId Address) const;
  bool check(TermId T, std::optional<KeySet> Keys);
  bool isHarmless(const Term &T) const;
  bool isCovered(
      KeySet Keys,
      llvm::function_ref<KeySet(llvm::Instruction &, llvm::ArrayRef<TermId>)>
          Covers);
  KeySet getReaders(llvm::Instruction &I, llvm::ArrayRef<TermId> Operands,
                    size_t Position);

  Machine &M;
  Workspace &W;
  Terms &Pool;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_READS_H
