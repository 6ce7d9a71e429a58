#include "tables.h"
#include <algorithm>
#include <iterator>
#include <string>
#include <string_view>

using std::begin, std::end, std::string_view;

namespace {
struct Row {
  int Key, Value;
};
constexpr int Keys[] = {NUMBERS(KEY)};
constexpr Row Rows[] = {NUMBERS(ROW)};
constexpr string_view Names[] = {NAMES(KEY)};
} // namespace

extern "C" {
// CHECK-LABEL: in find on
// CHECK: 404 -> {{.*}} 1{{$}}
// CHECK: others -> {{.*}} 40{{$}}
// CHECK-NEXT: plan in value form
long find(int Key) { return std::find(begin(Keys), end(Keys), Key) - Keys; }

// CHECK-LABEL: in find_if on
// CHECK: 404 -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
int find_if(int Key) {
  auto *Found =
      std::find_if(begin(Rows), end(Rows), [&](Row R) { return R.Key == Key; });
  return Found == end(Rows) ? -1 : Found->Value;
}

// CHECK-LABEL: in lower_bound on
// CHECK: 404 -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
int lower_bound(int Key) {
  auto *Found = std::lower_bound(begin(Rows), end(Rows), Key,
                                 [](Row R, int K) { return R.Key < K; });
  return Found != end(Rows) && Found->Key == Key ? Found->Value : -1;
}

// CHECK-LABEL: in binary_search on
// CHECK: 404 -> {{.*}} true{{$}}
// CHECK: others -> {{.*}} false{{$}}
// CHECK-NEXT: plan in membership form
bool binary_search(int Key) {
  return std::binary_search(begin(Keys), end(Keys), Key);
}

// CHECK-LABEL: in find_name on sized string
// CHECK: "load" -> {{.*}} 17{{$}}
// CHECK: others -> {{.*}} 40{{$}}
// CHECK-NEXT: plan in value form
long find_name(string_view S) {
  return std::find(begin(Names), end(Names), S) - Names;
}

// CHECK-LABEL: in bisect_name on sized string
// CHECK: "load" -> {{.*}} 17{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
long bisect_name(string_view S) {
  auto *Found = std::lower_bound(begin(Names), end(Names), S);
  return Found != end(Names) && *Found == S ? Found - Names : -1;
}

// CHECK-LABEL: in starts_with on sized string, prefixes
// CHECK: "load" -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
#define STARTS(name, value)                                                    \
  if (S.starts_with(name))                                                     \
    return value;
int starts_with(string_view S) { NAMES(STARTS) return -1; }

// CHECK-LABEL: in ends_with on sized string, suffixes
// CHECK: "daol" -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
#define ENDS(name, value)                                                      \
  if (S.ends_with(name))                                                       \
    return value;
int ends_with(string_view S) { NAMES(ENDS) return -1; }

// With libc++, these tests also ask how the string is stored.
// CHECK-LABEL: in long_strings on sized string
// CHECK: "load is no short string" -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
#define LONG(name, value)                                                      \
  if (S == name " is no short string")                                         \
    return value;
int long_strings(const std::string &S) { NAMES(LONG) return -1; }
}
