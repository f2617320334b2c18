#include <cstdio>
#include <filesystem>

#include "support/catch.hpp"
#include "support/files.hpp"

namespace bsp_to_glb::test {

void reportSkip(const char* reason) {
  if (std::filesystem::is_directory(corpus())) {
    FAIL("no test may be skipped where the corpus is present: " << reason);
  }
  // CTest looks for this word in a test's output.
  std::printf("SKIPPED: %s\n", reason);
}

}  // namespace bsp_to_glb::test
