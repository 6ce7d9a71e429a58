//===- Term.h - Values in code that writes no memory ------------*- C++ -*-===//
//
// Nothing is written during a search, so every value in it, loads included, is
// an expression over what existed before. Equal expressions are one term. That
// is how a key is recognised when each test loads it again, perhaps inside a
// function that was not inlined. Terms are the leaves of diagrams.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTSWITCH_EXPLORE_TERM_H
#define PERFECTSWITCH_EXPLORE_TERM_H

#include "Explore/Diagram.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/FoldingSet.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"
#include <deque>

namespace perfectswitch {

/// The leaf that stands for a term. False is NoKeys and true is AllKeys.
using TermId = Diagram;

struct Term : llvm::FoldingSetNode {
  enum KindType : uint8_t {
    /// Origin itself: a constant, or a value from before the search.
    Given,
    /// An address or an integer, plus Number.
    Offset,
    /// An address, plus an index times Number.
    Element,
    /// What memory holds at an address.
    Load,
    /// The arithmetic or the cast whose opcode is Number.
    Operation,
    /// A comparison whose predicate is Number.
    Compare,
    Select,
    Freeze,
    /// What the instruction Origin gives for the operands.
    Like,
    /// What a call that compares gives for strings that differ. Only its sign,
    /// Number, is known; or, if that is 0, only that it is not zero.
    Order,
    /// A vector. Only its operands may be more than leaves.
    Lanes,
  };

  Term(KindType Kind, llvm::Type *Ty, llvm::ArrayRef<Diagram> Operands,
       int64_t Number = 0, llvm::Value *Origin = nullptr)
      : Kind(Kind), Ty(Ty), Number(Number), Origin(Origin), Operands(Operands) {
  }

  bool is(unsigned Opcode) const {
    return Kind == Operation && Number == Opcode;
  }
  llvm::CallBase *getCall() const {
    return Kind == Like ? llvm::dyn_cast<llvm::CallBase>(Origin) : nullptr;
  }
  // NOLINTNEXTLINE(readability-identifier-naming): FoldingSet's name for it.
  void Profile(llvm::FoldingSetNodeID &ID) const;

  KindType Kind;
  TermId Id = Stuck;
  llvm::Type *Ty;
  int64_t Number;
  llvm::Value *Origin;
  llvm::SmallVector<Diagram, 3> Operands;
};

/// Owns terms, and keeps them unique and simple.
class Terms {
public:
  Terms(llvm::LLVMContext &Context, const llvm::DataLayout &DL);

  const Term &operator[](TermId T) const { return Storage[getLeafNumber(T)]; }
  llvm::ConstantInt *getInteger(TermId T) const;
  /// \p T as a base and a constant that is added to it.
  std::pair<TermId, int64_t> split(TermId T) const;
  /// Whether \p T is a constant, or a fixed distance from one.
  bool isConstant(TermId T) const;

  TermId getGiven(llvm::Value *V);
  TermId getInteger(llvm::Type *Ty, int64_t Value);
  TermId getOffset(TermId Base, int64_t Distance);
  TermId getElement(TermId Base, TermId Index, int64_t Scale);
  TermId getBinary(unsigned Opcode, TermId Left, TermId Right);
  TermId getCast(unsigned Opcode, TermId Source, llvm::Type *Ty);
  TermId getCompare(llvm::CmpInst::Predicate Predicate, TermId Left,
                    TermId Right);
  TermId getSelect(TermId If, TermId Then, TermId Else);
  TermId getLoad(llvm::Type *Ty, TermId Address) {
    return get({Term::Load, Ty, Address});
  }
  /// \p New as it is.
  TermId get(Term New);

  const llvm::DataLayout &DL;

private:
  TermId add(Term New);
  std::optional<bool> compareAddresses(llvm::CmpInst::Predicate Predicate,
                                       TermId Left, TermId Right) const;

  std::deque<Term> Storage;
  llvm::DenseMap<llvm::Value *, TermId> Givens;
  /// The terms of the other kinds.
  llvm::FoldingSet<Term> Unique;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_TERM_H
