#include <PerfectHash/KeyIndex.h>
#include <cstdio>

int main() {
  auto Index = perfecthash::KeyIndex::build({22, 80, 443, 8080});
  std::printf("443 is at %d, 444 at %d\n", Index->find(443), Index->find(444));
}
