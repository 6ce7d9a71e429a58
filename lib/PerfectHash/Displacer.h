//===- Displacer.h - Displacing buckets by xor ------------------*- C++ -*-===//

#ifndef PERFECTHASH_LIB_DISPLACER_H
#define PERFECTHASH_LIB_DISPLACER_H

#include "Request.h"

namespace perfecthash {

/// Groups keys by bucket, and finds each bucket a displacement. The storage
/// serves one attempt after another.
class Displacer {
public:
  explicit Displacer(const Request &R)
      : R(R), Links(new Link[R.size()]), Pending(new uint32_t[R.size() + 1]) {}

  /// Fills in the BTable of \p F, or returns false.
  bool run(Jenkins &F, bool FullestFirst);

private:
  /// A cell has a bucket's size above a payload: the home of a lone key, the
  /// link of the last of several keys or, once placed, the displacement.
  static constexpr unsigned PayloadBits = 27;
  static constexpr uint32_t OneKey = 1 << PayloadBits;
  static constexpr unsigned MaxBucketSize = 31;
  static_assert(2 * MaxKeys < OneKey, "a home does not fit in a cell");

  struct Link {
    uint32_t Home;
    /// The bucket's cell before this key joined.
    uint32_t Earlier;
  };

  bool group(const Jenkins &Formula);
  size_t findPending(uint32_t LeastCell);
  template <class Group> bool placePending(size_t Count, size_t ProbesLeft);
  Table makeBTable() const;

  const Request &R;
  std::vector<uint32_t> Cells;
  // These two are not cleared, since most of each is never touched.
  std::unique_ptr<Link[]> Links;
  std::unique_ptr<uint32_t[]> Pending;
  /// A bit for each slot.
  std::vector<uint64_t> Free;
};

} // namespace perfecthash

#endif // PERFECTHASH_LIB_DISPLACER_H
