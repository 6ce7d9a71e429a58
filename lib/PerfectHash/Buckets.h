//===- Buckets.h - Keys grouped by a hash, fullest group first --*- C++ -*-===//

#ifndef PERFECTHASH_LIB_BUCKETS_H
#define PERFECTHASH_LIB_BUCKETS_H

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace perfecthash {

/// Two counting sorts, whose storage serves one attempt after another.
template <class Item> class Buckets {
public:
  /// Groups the \p Count items that \p GetItem gives by the bucket, below \p
  /// NumBuckets, that \p GetBucket gives. Returns false, which a random hash
  /// all but never causes, if a bucket is too full to place.
  template <class BucketFn, class ItemFn>
  bool group(size_t Count, size_t NumBuckets, BucketFn GetBucket,
             ItemFn GetItem) {
    Starts.assign(NumBuckets + 1, 0);
    for (size_t I = 0; I != Count; ++I)
      ++Starts[GetBucket(I)];

    uint32_t NextOfSize[MaxSize + 1] = {};
    uint32_t End = 0;
    for (uint32_t &Start : Starts) {
      if (Start > MaxSize)
        return false;
      ++NextOfSize[Start];
      Start = End += Start;
    }

    Items.resize(Count);
    for (size_t I = 0; I != Count; ++I)
      Items[--Starts[GetBucket(I)]] = GetItem(I);

    uint32_t Fuller = 0;
    for (size_t Size = MaxSize + 1; Size-- != 0;)
      Fuller += std::exchange(NextOfSize[Size], Fuller);
    size_t NumFilled = NextOfSize[0];
    Order.resize(NumBuckets);
    for (uint32_t Bucket = 0; Bucket != NumBuckets; ++Bucket)
      Order[NextOfSize[size(Bucket)]++] = Bucket;
    Order.resize(NumFilled);
    return true;
  }

  /// The buckets that are not empty.
  const std::vector<uint32_t> &fullestFirst() const { return Order; }
  const Item *items(uint32_t Bucket) const { return &Items[Starts[Bucket]]; }
  unsigned size(uint32_t Bucket) const {
    return Starts[Bucket + 1] - Starts[Bucket];
  }

  static constexpr unsigned MaxSize = 31;

private:
  std::vector<uint32_t> Starts;
  std::vector<uint32_t> Order;
  std::vector<Item> Items;
};

} // namespace perfecthash

#endif // PERFECTHASH_LIB_BUCKETS_H
