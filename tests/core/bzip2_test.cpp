#include "bsp_to_glb/core/bzip2.hpp"

#include <random>

#include <bzlib.h>

#include "bsp_to_glb/core/error.hpp"
#include "support/catch.hpp"

namespace bsp_to_glb::test {
namespace {

/// In blocks of 100 kB.
std::string bzipped(std::string text) {
  std::string packed(2 * text.size() + 1024, '\0');
  auto size = static_cast<unsigned>(packed.size());
  REQUIRE(BZ2_bzBuffToBuffCompress(packed.data(), &size, text.data(),
                                   static_cast<unsigned>(text.size()), 1, 0, 0) == BZ_OK);
  return packed.substr(0, size);
}

std::string randomTextOf(std::string_view alphabet, std::size_t size) {
  std::minstd_rand random(1);
  std::string text;
  while (text.size() < size) {
    // bzip2 would replace a run with a count, which is not in the alphabet.
    const char next = alphabet[random() % alphabet.size()];
    if (!text.ends_with(next)) text += next;
  }
  return text;
}

/// The content, or the error. Without a pool, by libbz2 alone.
std::string outcomeOf(const std::string& file, std::size_t limit, ThreadPool* pool) {
  try {
    const Blob content = pool != nullptr ? decodeBzip2(asBytes(file), limit, pool)
                                         : decodeBzip2InOrder(asBytes(file), limit);
    return std::string(content.text());
  } catch (const Error& error) {
    return std::string("error: ") + error.what();
  }
}

}  // namespace

TEST_CASE("bzip2 blocks are decoded side by side, across streams") {
  const std::string text = randomTextOf("abcdefghijklmnopqrstuvwxyz", 950'000);
  const std::string file = bzipped(text) + bzipped("") + bzipped("end") + "trailing bytes";
  ThreadPool pool(3);

  const std::optional<Blob> whole = decodeBzip2Blocks(asBytes(file), text.size() + 3, pool);

  REQUIRE(whole);
  CHECK((whole->text() == text + "end"));
  CHECK(outcomeOf(file, text.size() + 2, &pool).starts_with("error: it unpacks to more than"));
}

TEST_CASE("a bzip2 block may hold the marker that starts a block") {
  // A block lists the bytes that occur in it as a 16-bit mask for each range of 16.
  std::string alphabet;
  for (int bit = 0; bit < 48; ++bit) {
    if ((0x314159265359 >> (47 - bit) & 1) != 0) alphabet += static_cast<char>(32 + bit);
  }
  const std::string text = randomTextOf(alphabet, 2000);
  const std::string file = bzipped(text);
  ThreadPool pool(2);

  CHECK_FALSE(decodeBzip2Blocks(asBytes(file), kMiB, pool));
  CHECK(outcomeOf(file, kMiB, &pool) == text);
}

TEST_CASE("bzip2 blocks of every kind of text decode without libbz2") {
  std::string periodic;
  while (periodic.size() < 30'000) periodic += "abc";
  std::string runs;
  for (std::size_t length = 1; length < 600; ++length)
    runs.append(length, static_cast<char>(length));
  // Rare bytes get long codes.
  std::string skewed = randomTextOf("ab", 60'000);
  for (std::size_t byte = 0; byte < 256; ++byte) skewed[200 * byte] = static_cast<char>(byte);
  ThreadPool pool(1);

  for (const std::string& text : {std::string("x"), std::string("xxxx"), std::string(300'000, '\0'),
                                  periodic, runs, skewed}) {
    const std::string file = bzipped(text);
    const std::optional<Blob> whole = decodeBzip2Blocks(asBytes(file), kMiB, pool);
    REQUIRE(whole);
    CHECK((whole->text() == text));
  }
}

TEST_CASE("damaged bzip2 data fares as it does with libbz2") {
  const std::string file = bzipped("the first stream") + bzipped("and the second");
  ThreadPool pool(2);
  for (std::size_t at = 0; at < file.size(); ++at) {
    std::string flipped = file;
    flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
    for (const std::string& damaged : {flipped, file.substr(0, at)})
      CHECK(outcomeOf(damaged, kMiB, &pool) == outcomeOf(damaged, kMiB, nullptr));
  }
  CHECK(outcomeOf(file.substr(0, file.size() - 1), kMiB, &pool) ==
        "error: the bzip2 data is cut short");
}

}  // namespace bsp_to_glb::test
