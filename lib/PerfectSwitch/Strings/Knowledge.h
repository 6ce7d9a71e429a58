//===- Knowledge.h - What a path knows about the string ---------*- C++ -*-===//

#ifndef PERFECTSWITCH_STRINGS_KNOWLEDGE_H
#define PERFECTSWITCH_STRINGS_KNOWLEDGE_H

#include "Strings/Comparisons.h"
#include "Strings/Term.h"
#include "llvm/ADT/StringSet.h"
#include <map>
#include <optional>
#include <set>

namespace perfectswitch::strings {

/// The string that a chain tests. Any pair of terms would give a correct
/// rewrite; a wrong guess only finds no words.
struct Subject {
  /// For a sized string, null until a test shows it.
  const Term *Pointer = nullptr;
  /// Null for a string that ends with a NUL.
  const Term *Length = nullptr;
  /// By how much Length exceeds the string's, as when LLVM has turned
  /// `n - 1 == 4` into `n == 5`.
  uint64_t Bias = 0;

  bool isTerminated() const { return Pointer && !Length; }
};

/// What holds on one path.
struct Facts {
  /// Of a sized string. Unset stands for all the lengths that no test names.
  std::optional<uint64_t> Length;
  /// The first bytes, with the NUL if it is known.
  std::string Prefix;
  /// How many bytes the path has shown that it may read.
  uint64_t Readable = 0;
};

/// Decides tests on the subject from the facts of the current path. A test that
/// they leave open becomes a question, on which the path can fork.
class Knowledge {
public:
  /// With an empty subject, nothing is decided and guesses are collected.
  Knowledge(Subject String, TermPool &Terms, const llvm::DataLayout &Layout,
            llvm::FunctionAnalysisManager &Analyses)
      : String(String), Terms(Terms), Layout(Layout), Analyses(Analyses) {}

  /// Starts over with the strings of one length.
  void assumeLength(std::optional<uint64_t> Length);
  /// From now on the string does not start with \p Bytes.
  void exclude(llvm::StringRef Bytes) { Excluded.insert(Bytes); }
  /// The string, if the facts leave only one.
  std::optional<llvm::StringRef> getWord() const;

  /// The value of \p T, if it is constant or follows from the length.
  llvm::Constant *getValue(const Term *T) const;
  void setValue(const Term *T, llvm::Constant *Value) { Values[T] = Value; }

  static constexpr uint64_t UpToNul = UINT64_MAX;
  /// The \p Size bytes at \p Address, if they are constant; otherwise null.
  const std::string *getLiteral(const Term *Address, uint64_t Size);

  /// Whether \p T equals \p Expected.
  std::optional<bool> isEqual(const Term *T, llvm::APInt Expected);

  Subject String;
  Facts Path;
  /// Set when a test is open: does the string start with these bytes?
  std::optional<std::string> Question;
  /// The lengths that tests have named.
  std::set<uint64_t> Lengths;
  /// Other subjects that the tests so far suggest.
  llvm::SmallVector<Subject, 4> Guesses;

private:
  bool isGuessing() const { return !String.Pointer && !String.Length; }
  bool isWhole(llvm::StringRef Bytes) const;
  const Term *peel(const Term *T, llvm::APInt &Expected) const;
  std::optional<bool> isCallZero(const Term *Call);
  std::optional<bool> isMemcmpZero(const Term *Pointer,
                                   llvm::StringRef Literal);
  std::optional<bool> isCompareZero(const Term *Object, llvm::StringRef Word);
  std::optional<bool> holdsBytes(const Term *Address, llvm::StringRef Bytes,
                                 uint64_t BytesRead);
  std::optional<bool> startsWith(std::string Bytes);

  TermPool &Terms;
  const llvm::DataLayout &Layout;
  llvm::FunctionAnalysisManager &Analyses;
  llvm::DenseMap<const Term *, llvm::Constant *> Values;
  std::map<std::pair<const Term *, uint64_t>, std::optional<std::string>>
      Literals;
  /// Never undone: what a path excludes after assuming a prefix starts with
  /// that prefix, which is itself excluded next.
  llvm::StringSet<> Excluded;
};

} // namespace perfectswitch::strings

#endif // PERFECTSWITCH_STRINGS_KNOWLEDGE_H
