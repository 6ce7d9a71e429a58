//===- StrictString.h - A string that minds what is read --------*- C++ -*-===//

#ifndef PERFECTHASH_TEST_UNIT_STRICTSTRING_H
#define PERFECTHASH_TEST_UNIT_STRICTSTRING_H

#include "PerfectHash/Evaluator.h"
#include <gtest/gtest.h>
#include <string_view>

namespace perfecthash::test {

/// Fails the test on a read outside the text or the blank table.
struct StrictString : StringEvaluator {
  explicit StrictString(std::string_view Readable)
      : StringEvaluator(Readable.data()), Size(Readable.size()) {}

  Value read(const Table &Blank, Value Guard, Value Offset,
             unsigned Width) const {
    uint64_t Start = Offset.Bits + (Guard.Bits ? 0 : BlankMargin);
    uint64_t Limit = Guard.Bits ? Size : Blank.size();
    if (Start <= Limit && Width / 8 <= Limit - Start)
      return StringEvaluator::read(Blank, Guard, Offset, Width);
    ADD_FAILURE() << Width << " bits read at " << Start << " of " << Limit;
    return {0, Width};
  }

private:
  size_t Size;
};

} // namespace perfecthash::test

#endif // PERFECTHASH_TEST_UNIT_STRICTSTRING_H
