#include "bsp_to_glb/image/encoding.hpp"

#include <random>

#include <stb_image.h>
#include <webp/decode.h>

#include "bsp_to_glb/core/compression.hpp"
#include "bsp_to_glb/core/vector_instructions.hpp"
#include "bsp_to_glb/formats/vtf/blocks.hpp"
#include "bsp_to_glb/image/pixel_deflate.hpp"
#include "support/catch.hpp"

namespace bsp_to_glb::test {
namespace {

template <class Make>
auto withoutVectors(Make&& make) {
  vectorInstructionsAllowed = false;
  auto result = make();
  vectorInstructionsAllowed = true;
  return result;
}

/// Random blocks, in stretches that are noisy, flat, or a repeated pattern.
Image dxtTexture(std::uint32_t width, std::uint32_t height, bool isDxt1) {
  const std::size_t blockBytes = isDxt1 ? 8 : 16;
  std::minstd_rand random(width);
  Bytes blocks(blockBytes * (width / 4 + 1) * (height / 4 + 1));
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const std::size_t stretch = i / (70 * blockBytes) % 3;
    if (stretch == 0) blocks[i] = static_cast<std::uint8_t>(random() >> 8);
    if (stretch == 1) blocks[i] = blocks[i - 3 * blockBytes];
  }
  Image image(width, height);
  (isDxt1 ? vtf::decodeDxt1 : vtf::decodeDxt5)(blocks.data(), width, height, image.pixels.data());
  return image;
}

Bytes unfilteredRows(const Image& image, PngChannels channels) {
  Bytes rows;
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    if (i % image.width == 0) rows.push_back(0);
    for (int channel = 0; channel < static_cast<int>(channels); ++channel)
      rows.push_back(image.pixels[i][channel]);
  }
  return rows;
}

/// Smooth colour, and alpha that is 0 in the first column.
Image gradient(std::uint32_t width, std::uint32_t height) {
  Image image(width, height);
  for (std::uint32_t y = 0; y < height; ++y) {
    for (std::uint32_t x = 0; x < width; ++x) image.at(x, y) = Rgba8(200, x, y, x / 16 * 30);
  }
  return image;
}

EncodedImage encodedAs(TextureFormat format, const Image& image, bool keepsAlpha,
                       bool exact = false) {
  return encodeImage({.decode = [&](std::uint32_t) { return image; },
                      .size = {image.width, image.height},
                      .keepsAlpha = keepsAlpha,
                      .exact = exact},
                     {.format = format});
}

Image decodedByLibrary(const EncodedImage& file) {
  const ByteSpan bytes = file.bytes.bytes();
  int width = 0;
  int height = 0;
  const std::unique_ptr<std::uint8_t, void (*)(void*)> pixels(
      file.extension == ".webp"
          ? WebPDecodeRGBA(bytes.data(), bytes.size(), &width, &height)
          : stbi_load_from_memory(bytes.data(), static_cast<int>(bytes.size()), &width, &height,
                                  nullptr, 4),
      std::free);
  REQUIRE(pixels != nullptr);
  Image image(width, height);
  std::copy_n(pixels.get(), 4 * image.pixels.size(), &image.pixels[0].r);
  return image;
}

glm::ivec4 largestDifference(const Image& a, const Image& b) {
  REQUIRE(a.pixels.size() == b.pixels.size());
  glm::ivec4 largest(0);
  for (std::size_t i = 0; i < a.pixels.size(); ++i)
    largest = glm::max(largest, glm::abs(glm::ivec4(a.pixels[i]) - glm::ivec4(b.pixels[i])));
  return largest;
}

}  // namespace

TEST_CASE("DXT decodes to the same pixels with and without vector instructions") {
  const bool isDxt1 = GENERATE(true, false);
  CHECK((dxtTexture(256, 128, isDxt1) ==
         withoutVectors([&] { return dxtTexture(256, 128, isDxt1); })));
}

TEST_CASE("deflated pixels inflate to their rows, and are the same bytes on any processor") {
  // One pixel, narrow rows, several blocks, and rows longer than deflate's window.
  const glm::uvec2 size = GENERATE(glm::uvec2(1, 1), glm::uvec2(1, 300), glm::uvec2(7, 90),
                                   glm::uvec2(33, 70), glm::uvec2(512, 400), glm::uvec2(16384, 5));
  const PngChannels channels = GENERATE(PngChannels::Rgb, PngChannels::Rgba);
  const Image image = dxtTexture(size.x, size.y, channels == PngChannels::Rgb);
  const auto deflated = [&] {
    Bytes stream;
    deflatePixels(image, channels, stream);
    return stream;
  };
  const Bytes rows = unfilteredRows(image, channels);
  const Bytes stream = deflated();

  CHECK((decodeZlib(stream, rows.size()).text() == asText(rows)));
  CHECK((stream == withoutVectors(deflated)));
  if (size.x == 512) CHECK(stream.size() < encodeZlib(rows, 1).size() * 11 / 10);
}

TEST_CASE("a texture's PNG holds its pixels") {
  const Image image = dxtTexture(256, 128, false);
  CHECK((decodedByLibrary(encodedAs(TextureFormat::Png, image, true)) == image));
}

TEST_CASE("WebP keeps alpha exactly, and the colour of transparent pixels") {
  const Image image = gradient(96, 64);
  const EncodedImage file = encodedAs(TextureFormat::Webp, image, true);

  const glm::ivec4 error = largestDifference(decodedByLibrary(file), image);

  CHECK(file.mimeType == "image/webp");
  CHECK(error.a == 0);
  CHECK(std::max({error.r, error.g, error.b}) < 16);
  CHECK(decodedByLibrary(encodedAs(TextureFormat::Webp, image, false)).at(0, 0).a == 255);
}

TEST_CASE("a JPEG is close to its image") {
  const Image image = gradient(96, 64);
  const EncodedImage file = encodedAs(TextureFormat::Jpeg, image, false);

  const glm::ivec4 error = largestDifference(decodedByLibrary(file), image);

  CHECK(file.mimeType == "image/jpeg");
  CHECK(std::max({error.r, error.g, error.b}) < 8);
  // Larger than the encoder's first buffer.
  CHECK(
      decodedByLibrary(encodedAs(TextureFormat::Jpeg, dxtTexture(512, 400, true), false)).height ==
      400);
}

TEST_CASE("what a lossy format cannot hold becomes a PNG") {
  CHECK(encodedAs(TextureFormat::Jpeg, gradient(32, 4), true).extension == ".png");
  CHECK(encodedAs(TextureFormat::Webp, gradient(32, 4), false, /*exact=*/true).extension == ".png");
  CHECK(encodedAs(TextureFormat::Webp, gradient(16384, 1), false).extension == ".png");
}

}  // namespace bsp_to_glb::test
