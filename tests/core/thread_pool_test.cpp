#include "bsp_to_glb/core/thread_pool.hpp"

#include <atomic>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/lazy.hpp"
#include "support/catch.hpp"

namespace bsp_to_glb::test {

TEST_CASE("nested batches run every task once") {
  ThreadPool pool(GENERATE(1U, 2U, 8U));
  std::vector<int> runs(2000);

  pool.forEach(20, [&](std::size_t outer) {
    pool.forEach(100, 7, [&](std::size_t inner) { ++runs[outer * 100 + inner]; });
  });

  CHECK(runs == std::vector<int>(2000, 1));
}

TEST_CASE("the error of the lowest index wins for any thread count") {
  ThreadPool pool(GENERATE(1U, 2U, 8U));
  const auto work = [](std::size_t index) {
    if (index % 10 == 7) fail("task {}", index);
  };

  CHECK_THROWS_WITH(pool.forEach(1000, work), "task 7");
}

TEST_CASE("a lazy value may use the pool while other tasks wait for it") {
  ThreadPool pool(4);
  const Lazy<int> total;
  std::atomic<int> additions = 0;
  std::atomic<int> seen = 0;

  pool.forEach(64, [&](std::size_t) {
    seen += total.get([&] {
      pool.forEach(500, [&](std::size_t) { ++additions; });
      return additions.load();
    });
  });

  CHECK(seen == 64 * 500);
}

TEST_CASE("a lazy value's failure is kept without the places that callers added") {
  const Lazy<int> value;
  int attempts = 0;
  const auto get = [&] { return value.get([&]() -> int { fail("attempt {}", ++attempts); }); };

  CHECK_THROWS_WITH(within("face", 3, get), "face 3: attempt 1");
  CHECK_THROWS_WITH(get(), "attempt 1");
}

}  // namespace bsp_to_glb::test
