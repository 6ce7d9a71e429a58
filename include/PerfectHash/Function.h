//===- Function.h - A perfect hash function of any method -------*- C++ -*-===//

#ifndef PERFECTHASH_FUNCTION_H
#define PERFECTHASH_FUNCTION_H

#include "PerfectHash/Method.h"
#include <variant>

namespace perfecthash {

/// Sends each key of a set to a slot of its own and tells other queries from
/// the keys. It is immutable, and copies share their storage.
class Function {
  template <class Unused, class... Types>
  using VariantOfRest = std::variant<Types...>;

public:
#define METHOD(Type, Name) , Type
  using AnyFormula = VariantOfRest<void PERFECTHASH_METHODS(METHOD)>;
#undef METHOD

  Function(AnyFormula F, unsigned KeyWidth)
      : Storage(std::make_shared<AnyFormula>(std::move(F))),
        KeyWidth(KeyWidth) {}

  Method method() const { return AllMethods[Storage->index()]; }
  const AnyFormula &formula() const { return *Storage; }
  unsigned keyWidth() const { return KeyWidth; }
  uint32_t numSlots() const { return common().NumSlots; }
  /// Whether a query that is no key can hit, on a slot that no key has.
  bool hitsEmptySlots() const { return common().HitsEmptySlots; }
  /// The size of the tables that probe() reads, stored keys included.
  size_t tableBytes() const;
  /// The size of the tables that give a key's slot, with no test for a miss.
  size_t slotTableBytes() const;

  /// Looks up \p Key, of keyWidth() bits. Every load and shift is in bounds,
  /// whatever the key.
  template <class Ops>
  Probe<ValueOf<Ops>> probe(Ops &O, ValueOf<Ops> Key) const {
    assert(Key.Width == KeyWidth && "key of another width");
    return std::visit([&](const auto &F) { return F.probe(O, Key); }, *Storage);
  }

  /// Calls `Body(Formula, KeyWidth)`, compiled for the formula's method and for
  /// that method's most common shape.
  template <class Fn> auto specialize(Fn Body) const {
    auto Visit = [&](const auto &F) {
      return F.specialize(
          KeyWidth, [&](auto Width) __attribute__((always_inline, flatten)) {
            return Body(F, Width);
          });
    };
    return std::visit(Visit, *Storage);
  }

  /// \p Key is a key of the set.
  uint32_t slotOf(uint64_t Key) const;

private:
  const Formula &common() const;

  std::shared_ptr<const AnyFormula> Storage;
  unsigned KeyWidth;
};

} // namespace perfecthash

#endif // PERFECTHASH_FUNCTION_H
