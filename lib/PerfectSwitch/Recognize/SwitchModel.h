//===- SwitchModel.h - A partition as actions -------------------*- C++ -*-===//
//
// Each key has an outcome: the action that runs, and the constants it runs
// with. All forms are this one thing. A value switch has one action, which
// feeds a phi; a dispatch has many, without constants.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTSWITCH_RECOGNIZE_SWITCHMODEL_H
#define PERFECTSWITCH_RECOGNIZE_SWITCHMODEL_H

#include "Recognize/Shape.h"

namespace perfectswitch {

/// A hole in which the arms of an action differ.
struct Column {
  Hole Place;
  /// The default has a value here that no table can hold.
  bool HasOpaqueDefault = false;
  /// If set, the column does not fill the hole, but is what this function gives
  /// for the string that does.
  llvm::Function *Strlen = nullptr;
  /// The least and the greatest of those lengths.
  uint64_t Shortest = 0, Longest = 0;
};

/// Code that stands for all the arms of one shape.
struct Action {
  Arm Code;
  /// The bodies of the other arms.
  std::vector<llvm::SmallVector<llvm::Instruction *, 2>> Twins;
  llvm::SmallVector<Column, 1> Columns;
  /// How many edges of the partition it replaces.
  unsigned NumEdges = 0;
  /// It does nothing but pass on the same constant address.
  bool PassesAddress = false;
};

struct Outcome {
  unsigned Action;
  /// One for each column: a constant, but for an opaque default.
  llvm::SmallVector<llvm::Value *, 1> Values;
};

struct Case {
  uint64_t Key;
  unsigned Outcome;
  Traffic Flow;
  /// How many keys after Key it has too.
  uint64_t Extent = 0;
};

inline bool haveOneOutcome(llvm::ArrayRef<Case> Cases) {
  return llvm::all_equal(
      llvm::map_range(Cases, [](const Case &C) { return C.Outcome; }));
}

struct SwitchModel {
  const Partition *Source;
  /// In unsigned order. None has the default's outcome.
  std::vector<Case> Cases;
  /// Distinct.
  std::vector<Outcome> Outcomes;
  std::vector<Action> Actions;
  /// Absent if the default is unreachable.
  std::optional<unsigned> DefaultOutcome;

  const llvm::DataLayout &getDataLayout() const;
  /// Whether any action stands for several edges.
  bool mergesArms() const;
  /// The action of every case, if they all have the same.
  const Action *getSoleAction() const;
};

/// Merges the arms that have a shape in common.
SwitchModel buildMergedModel(const Partition &Source, const TargetInfo &Target);
/// Makes each edge an action of its own.
SwitchModel buildPlainModel(const Partition &Source);

} // namespace perfectswitch

#endif // PERFECTSWITCH_RECOGNIZE_SWITCHMODEL_H
