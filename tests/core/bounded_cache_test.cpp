#include "bsp_to_glb/core/bounded_cache.hpp"

#include "support/catch.hpp"

namespace bsp_to_glb::test {

TEST_CASE("a full cache drops what was used longest ago") {
  BoundedCache<std::size_t> cache(25'000);
  std::string made;
  const auto use = [&](const std::string& key, std::size_t size = 10'000) {
    const auto make = [&] {
      made += key;
      return size;
    };
    CHECK(cache.get(key, make, [](std::size_t value) { return value; }) == size);
  };

  for (const char* key : {"a", "b", "a", "c", "a", "b"}) use(key);
  CHECK(made == "abcb");

  use("x", 30'000);
  use("x", 30'000);
  CHECK(made == "abcbxx");
}

}  // namespace bsp_to_glb::test
