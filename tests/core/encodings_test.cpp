// JSON, text, compression, PNG and transforms: the parts of core that only compute.

#include "bsp_to_glb/core/compression.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/hash.hpp"
#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/core/transform.hpp"
#include "bsp_to_glb/core/warnings.hpp"
#include "bsp_to_glb/image/image_file.hpp"
#include "bsp_to_glb/image/png.hpp"
#include "builders/lzma_encoder.hpp"
#include "support/catch.hpp"

namespace bsp_to_glb::test {
namespace {

using Views = std::vector<std::string_view>;

template <class T>
std::string jsonOf(const T& value) {
  return jsonText([&](JsonWriter& json) { json.value(value); });
}

std::string base64Of(std::string_view text) {
  return jsonText([&](JsonWriter& json) { json.base64(asBytes(text)); });
}

}  // namespace

TEST_CASE("JSON containers nest, and may be empty") {
  const std::string text = jsonText([](JsonWriter& json) {
    json.object([&] {
      json.array("none", [] {});
      json.object("empty", [] {});
      json.field("null", std::optional<int>());
      json.fieldIfSet("absent", std::optional<int>());
      json.objects("items", std::array{7, -8}, [&](int item, std::size_t index) {
        json.field("pair", glm::ivec2(index, item));
      });
      json.escapedKey("a\"b").value(true);
    });
  });

  CHECK(
      text ==
      R"({"none":[],"empty":{},"null":null,"items":[{"pair":[0,7]},{"pair":[1,-8]}],"a\"b":true})");
}

TEST_CASE("integers of every length are spelled in full") {
  for (std::int64_t power = 1; power <= 10'000'000'000; power *= 10) {
    for (const std::int64_t number : {power - 1, power, power + 7, 6 * power / 7, -power})
      CHECK(jsonOf(number) == std::to_string(number));
  }
}

TEST_CASE("base64 of a long text uses every digit") {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  for (int value = 0; value < 64; value += 4) {
    const int bits = value << 18 | (value + 1) << 12 | (value + 2) << 6 | (value + 3);
    for (const int shift : {16, 8, 0}) bytes += static_cast<char>(bits >> shift);
  }
  CHECK(base64Of(bytes + bytes) == fmt::format("\"{0}{0}\"", kDigits));
}

TEST_CASE("streamed JSON is the same wherever a piece ends") {
  // The padding moves the end of the first piece over every byte of what follows it.
  const std::string padding(128 * kKiB - GENERATE(range(0, 40)), 'x');
  const auto write = [&](JsonWriter& json) {
    json.array([&] {
      json.value(padding);
      json.object([&] { json.array("a", [&] { json.value(true); }); });
      json.base64(asBytes(std::string_view("four")));
      json.array([] {});
      json.value(padding);
    });
  };
  std::string streamed;
  std::size_t pieces = 0;
  JsonWriter json([&](ByteSpan piece) {
    streamed += asText(piece);
    ++pieces;
  });

  write(json);
  json.finish();

  CHECK(pieces > 1);
  const bool same = streamed == fmt::format(R"(["{0}",{{"a":[true]}},"Zm91cg==",[],"{0}"])"
                                            "\n",
                                            padding);
  CHECK(same);
}

TEST_CASE("JSON strings are escaped, and bytes that are not UTF-8 are replaced") {
  CHECK(jsonOf("a\\b\"c\n\x1b") == R"("a\\b\"c\n\u001b")");
  CHECK(jsonOf("t\xC3\xBCr") == "\"t\xC3\xBCr\"");
  CHECK(jsonOf("t\xFCr") == "\"t\xEF\xBF\xBDr\"");
  CHECK(isUtf8("t\xC3\xBCr \xEF\xBF\xBD"));
  CHECK_FALSE(isUtf8("t\xFCr"));
  CHECK_FALSE(isUtf8("cut \xC3"));
}

TEST_CASE("JSON floats read back as the same value") {
  CHECK(jsonOf(Vec4(64, -0.0F, 0.1F, -2.5F)) == "[64.0,-0.0,0.1,-2.5]");
  CHECK(jsonOf(Vec2(NAN, -INFINITY)) == "[null,null]");
  for (const float number : {1 / 3.0F, 999999936.0F, 1e9F, -3e9F, 3.4028235e38F, 1.2e-38F}) {
    CHECK(std::stof(jsonOf(number)) == number);
  }
}

TEST_CASE("base64 is standard and padded") {
  // RFC 4648, section 10.
  CHECK(base64Of("") == R"("")");
  CHECK(base64Of("f") == R"("Zg==")");
  CHECK(base64Of("fo") == R"("Zm8=")");
  CHECK(base64Of("foobar") == R"("Zm9vYmFy")");
  const bool same =
      base64Of(std::string(300'001, '\xFF')) == '"' + std::string(400'000, '/') + "/w==\"";
  CHECK(same);
}

TEST_CASE("a strict number fills its field, and a lenient one only starts it") {
  CHECK(parseInt(" +12\r") == 12);
  CHECK(parseFloat("-.5") == -0.5F);
  CHECK(parseFloat("1e-60") == 0.0F);
  for (const char* text : {"", "+-1", "1.0", "0x10", "2147483648"}) CHECK_FALSE(parseInt(text));
  CHECK_FALSE(parseFloat("1.5s"));
  CHECK(leadingInt(" 10 (fade)") == 10);
  CHECK(leadingFloat("0.25f") == 0.25F);
  CHECK(leadingFloat("nan") == 0);
}

TEST_CASE("text splits into fields or words, and matches without case") {
  CHECK(split("a,,b,", ',') == Views{"a", "", "b", ""});
  CHECK(words(" 1\t2  3\r\n") == Views{"1", "2", "3"});
  CHECK(startsWithNoCase("Trigger_Once", "trigger_"));
  CHECK_FALSE(endsWithNoCase("sp", ".BSP"));
  CHECK(toLower("T\xDCR") == "t\xDCr");
}

TEST_CASE("printable text cannot steer a terminal") {
  CHECK(printable("a\x1b[2J\n\x9B") == R"(a\x1b[2J\x0a\x9b)");
  CHECK(printable("\xE2\x82\xAC") == "\xE2\x82\xAC");
}

TEST_CASE("warnings are grouped, sorted and shortened") {
  Warnings warnings;
  for (const char* item : {"e", "b", "a", "d", "b", "c"}) warnings.add({"code", "lost"}, item);

  REQUIRE(warnings.groups().size() == 1);
  CHECK(describe(warnings.groups()[0]) == "lost: a, b, c and 2 more");
}

TEST_CASE("a decompressor gives the stated size or fails") {
  const std::string text = std::string(5000, 'a') + "end";
  const Blob zlib = encodeZlib(asBytes(text), 6);
  const LzmaData lzma = encodeLzma(asBytes(text));

  CHECK(decodeZlib(zlib.bytes(), text.size()).text() == text);
  CHECK(decodeDeflate(zlib.bytes().subspan(2), text.size()).text() == text);
  CHECK(decodeLzma(lzma.properties, lzma.stream, text.size()).text() == text);
  CHECK_THROWS_AS(decodeZlib(zlib.bytes(), text.size() - 1), Error);
  CHECK_THROWS_AS(decodeZlib(zlib.bytes(), text.size() + 1), Error);
  CHECK_THROWS_AS(decodeLzma(lzma.properties, ByteSpan(lzma.stream).first(8), text.size()), Error);
  CHECK_THROWS_AS(decodeLzma(Bytes(5, 0xFF), lzma.stream, text.size()), Error);
  CHECK_THROWS_AS(decodeZstd(zlib.bytes(), text.size()), Error);
}

TEST_CASE("hashes match their published check values") {
  CHECK(crc32(asBytes(std::string_view("6789")), crc32(asBytes(std::string_view("12345")))) ==
        0xCBF43926);
  CHECK(sha256Hex(asBytes(std::string_view("abc"))) ==
        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST_CASE("another decoder reads a PNG back, whatever its filter") {
  const PngFilter filter = GENERATE(PngFilter::None, PngFilter::Paeth);
  Image image(GENERATE(1U, 37U), 9);
  std::uint32_t state = 1;
  for (Rgba8& pixel : image.pixels) {
    state = state * 1664525 + 1013904223;
    // Few values in a channel make ties, which Paeth must break in one order.
    pixel = Rgba8(state >> 24, state >> 16, state >> 30, state >> 8);
  }

  CHECK((decodeImageFile(encodePng(image, filter)) == image));
  const Image opaque = decodeImageFile(encodePng(image, filter, PngChannels::Rgb));
  for (Rgba8& pixel : image.pixels) pixel.a = 255;
  CHECK((opaque == image));
}

TEST_CASE("a PNG made in strips reads back, be it noisy, empty or repetitive") {
  const std::uint32_t rarity = GENERATE(1U, 50U, 100'000'000U);
  const std::uint32_t period = GENERATE(53U, UINT32_MAX);
  Image image(GENERATE(1U, 701U), 150);
  std::uint32_t state = 1;
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    state = i % period == 0 ? 1 : state * 1664525 + 1013904223;
    // Counting leading zeros makes some values so rare that their codes must be cut short.
    if ((state >> 8) % rarity == 0)
      image.pixels[i] = Rgba8(state >> 24, std::countl_zero(state), 7, 0);
  }
  const auto paint = [&](std::uint32_t firstRow, Image& rows) {
    std::copy_n(&image.at(0, firstRow), rows.pixels.size(), rows.pixels.begin());
  };
  ThreadPool pool(2);

  Bytes png;
  for (const Bytes& piece : encodeSmoothPng(image.width, image.height, paint, pool)) {
    png.insert(png.end(), piece.begin(), piece.end());
  }

  CHECK((decodeImageFile(png) == image));
}

TEST_CASE("angles apply roll, then pitch, then yaw") {
  const auto turn = [](const Vec3& angles, const Vec3& vector) {
    return Transform::fromAngles(Vec3(0), angles).vector(vector);
  };
  CHECK(turn({0, 450, 0}, {1, 0, 0}) == Vec3(0, 1, 0));
  CHECK(turn({90, 0, 0}, {1, 0, 0}) == Vec3(0, 0, -1));
  CHECK(turn({0, 0, 90}, {0, 1, 0}) == Vec3(0, 0, 1));
  // Roll takes left to up, pitch takes that forward, and yaw takes that left.
  CHECK(turn({90, 90, 90}, {0, 1, 0}) == Vec3(0, 1, 0));
}

TEST_CASE("transforms compose, and move the same way in glTF's axes") {
  const Transform inner = Transform::fromAngles({1, 2, 3}, {0, 90, 0}, Vec3(2));
  const Transform outer = Transform::fromAngles({10, 0, 0}, {0, 180, 0});

  CHECK(inner.point({1, 0, 1}) == Vec3(1, 4, 5));
  CHECK((outer * inner).point({1, 0, 1}) == Vec3(9, -4, 5));
  CHECK(toGltfAxes(inner).point({1, 1, 0}) == Vec3(1, 5, -4));
}

}  // namespace bsp_to_glb::test
