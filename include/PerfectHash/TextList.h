//===- TextList.h - Strings by position, as C text --------------*- C++ -*-===//

#ifndef PERFECTHASH_TEXTLIST_H
#define PERFECTHASH_TEXTLIST_H

#include "PerfectHash/CSource.h"

namespace perfecthash {

/// Strings end to end, each with a NUL after it. They are found by offsets, as
/// pointers would need relocations, and are written as numbers, as C99 limits a
/// literal to 4,095 characters.
class TextList {
public:
  /// From the start of any string, \p Before bytes can be read backwards and
  /// \p After bytes forwards.
  explicit TextList(const std::vector<std::string_view> &Strings,
                    size_t Before = 0, size_t After = 0);

  size_t textBytes() const { return Text.bytes(); }
  /// How far after the first string the one at \p Position starts.
  uint64_t startOf(size_t Position) const {
    return Offsets[Position] - Offsets[0];
  }

  /// Writes `const char *Name(int32_t position)`.
  void writeC(const std::string &Name, const TextSink &Sink) const;
  /// Writes that, and `size_t Name_length(int32_t position)`.
  void writeCWithLength(const std::string &Name, const TextSink &Sink) const;

private:
  Table Text;
  /// One more than the strings, so that the last has a length too.
  Table Offsets;
};

} // namespace perfecthash

#endif // PERFECTHASH_TEXTLIST_H
