//===- Headings.h - The rows above the first integer key --------*- C++ -*-===//
//
// Titles and header rows are skipped. Skipping a mistyped key would shift every
// position, so a row that could be either is an error.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTHASH_TOOLS_HEADINGS_H
#define PERFECTHASH_TOOLS_HEADINGS_H

#include "Fields.h"

namespace perfecthash {

inline constexpr size_t MaxHeadings = 10;

/// What is wrong with a file, or may be.
struct Fault {
  std::string Cause;
  /// 0 for the line that is being read.
  size_t Line = 0;
};

class Headings {
public:
  /// With \p KeysComeFirst, a fault says how to choose another column.
  explicit Headings(bool KeysComeFirst) : KeysComeFirst(KeysComeFirst) {}

  /// Takes the row \p Fields, read from \p Text, whose key is no integer.
  std::optional<Fault> add(size_t Line, std::string_view Text, Row Fields);

  /// Whether the rows can be skipped, given the \p First that has a key.
  std::optional<Fault> checkAbove(const Row &First) const;
  /// The same, if no row has a key.
  std::optional<Fault> checkAlone() const;
  /// A second header row might also be a row with a word for a key.
  std::optional<Fault> findDoubt(const Row &First) const;

  /// How many columns the last row names, if \p Separator divides them.
  size_t countColumns(char Separator) const;

private:
  struct Heading {
    size_t Line;
    std::string Text;
    Row Fields;

    size_t countColumns(char Separator) const;
    bool isShapedLike(const Row &Other) const;
  };

  Fault explainLackOfKeys() const;

  bool KeysComeFirst;
  std::vector<Heading> Rows;
};

/// The end of a message about \p Line, if a later column of it holds an
/// integer.
std::string suggestKeyColumn(std::string_view Line);

} // namespace perfecthash

#endif // PERFECTHASH_TOOLS_HEADINGS_H
