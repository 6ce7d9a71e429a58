// A lookup has a latency, and a predicted branch has none. So a state machine
// that feeds on its own result is left alone, unless it is unpredictable.
// DEFINE: %{compile} = %clang --target=x86_64-linux-gnu -O2 -c %s -o %t.o \
// DEFINE:   -fpass-plugin=%plugin -Rpass=perfect-switch -Rpass-missed=perfect-switch
// RUN: %{compile} 2>&1 | FileCheck %s

#define STATES                                                                 \
  case 3: state = 9000; break;                                                 \
  case 9000: state = 170; break;                                               \
  case 170: state = 65537; break;                                              \
  case 65537: state = 1021; break;                                             \
  case 1021: state = 700001; break;                                            \
  case 700001: state = 4099; break;                                            \
  case 4099: state = 20011; break;                                             \
  case 20011: state = 131101; break;                                           \
  case 131101: state = 3; break;                                               \
  default: state = 170;

int self_fed(int state, int steps) {
  while (steps--)
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} left switch of {{.*}} alone: a lookup would
    switch (state) { STATES }
  return state;
}

int steered_by_input(int state, const int *input, int steps) {
  while (steps--)
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} rewrote
    switch (state ^ *input++) { STATES }
  return state;
}

int hinted(int state, int steps) {
  while (steps--)
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} rewrote
    switch (__builtin_unpredictable(state)) { STATES }
  return state;
}
