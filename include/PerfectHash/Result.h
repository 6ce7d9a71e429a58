//===- Result.h - A value or the reason there is none -----------*- C++ -*-===//

#ifndef PERFECTHASH_RESULT_H
#define PERFECTHASH_RESULT_H

#include <string>
#include <utility>
#include <variant>

namespace perfecthash {

struct Error {
  std::string Message;
};

template <class T> class [[nodiscard]] Result {
public:
  Result(T Success) : State(std::move(Success)) {}
  Result(Error Failure) : State(std::move(Failure)) {}

  explicit operator bool() const { return std::holds_alternative<T>(State); }
  T &operator*() { return std::get<T>(State); }
  const T &operator*() const { return std::get<T>(State); }
  T *operator->() { return &**this; }
  const T *operator->() const { return &**this; }
  const Error &error() const { return std::get<Error>(State); }

private:
  std::variant<T, Error> State;
};

} // namespace perfecthash

#endif // PERFECTHASH_RESULT_H
