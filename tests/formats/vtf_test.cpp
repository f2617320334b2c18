#include "bsp_to_glb/formats/vtf/vtf.hpp"

#include <optional>

#include <zstd.h>

#include "bsp_to_glb/core/byte_writer.hpp"
#include "bsp_to_glb/core/compression.hpp"
#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/hash.hpp"
#include "support/files.hpp"

namespace bsp_to_glb::test {
namespace {

/// A file with any header fields, true or not, around raw image data.
struct RawVtf {
  std::int32_t format = 5;  // I8
  Bytes images;
  std::uint16_t width = 1;
  std::uint16_t height = 1;
  std::uint32_t minor = 5;
  std::uint32_t flags = 0;
  std::uint16_t frames = 1;
  std::uint16_t startFrame = 0;
  std::uint8_t mips = 1;
  std::uint16_t depth = 1;
  std::vector<std::uint32_t> compression;  // the AXC resource, after its length

  Bytes bytes() const {
    ByteWriter out;
    out.text("VTF").zeros(1).put(7U, minor, 96U, width, height, flags, frames, startFrame).zeros(4);
    out.put(Vec3(0.25, 0.5, 0.75)).zeros(8).put(format, mips, -1).zeros(2).put(depth).zeros(3);
    out.put(compression.empty() ? 1U : 2U).zeros(8).put(0x30U, 96U);
    out.text("AXC").zeros(1).put(static_cast<std::uint32_t>(96 + images.size())).append(images);
    if (!compression.empty()) {
      out.put(static_cast<std::uint32_t>(4 * compression.size())).append(asBytes(compression));
    }
    return out.take();
  }
  vtf::Header header() const { return vtf::readHeader(bytes()); }
  Image decode(const vtf::Selection& selection = {}) const {
    return vtf::decode(bytes(), header(), selection);
  }
  Rgba8 pixel(const vtf::Selection& selection = {}) const { return decode(selection).at(0, 0); }
  std::optional<ErrorKind> failure(const vtf::Selection& selection = {}) const {
    try {
      decode(selection);
      return std::nullopt;
    } catch (const Error& error) {
      return error.kind();
    }
  }
};

Bytes counting(std::size_t size) {
  Bytes bytes(size);
  for (std::size_t i = 0; i < size; ++i) bytes[i] = static_cast<std::uint8_t>(i);
  return bytes;
}

Image corpusImage(const std::string& name) {
  const Blob file = disk().read(corpus() / "source/vtf" / (name + ".vtf"));
  return vtf::decode(file.bytes(), vtf::readHeader(file.bytes()));
}

double meanColourError(const Image& a, const Image& b) {
  REQUIRE(a.pixels.size() == b.pixels.size());
  double sum = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    sum += glm::distance(Vec3(a.pixels[i]), Vec3(b.pixels[i]));
  }
  return sum / static_cast<double>(a.pixels.size());
}

}  // namespace

TEST_CASE("each plain VTF format puts its channels in place") {
  const Bytes four{1, 2, 3, 4};
  const auto pixel = [](std::int32_t code, const Bytes& in) { return RawVtf{code, in}.pixel(); };
  CHECK(pixel(0, four) == Rgba8(1, 2, 3, 4));
  CHECK(pixel(1, four) == Rgba8(4, 3, 2, 1));
  CHECK(pixel(3, four) == Rgba8(3, 2, 1, 255));
  CHECK(pixel(6, four) == Rgba8(1, 1, 1, 2));
  CHECK(pixel(8, four) == Rgba8(255, 255, 255, 1));
  CHECK(pixel(11, four) == Rgba8(2, 3, 4, 1));
  CHECK(pixel(16, four) == Rgba8(3, 2, 1, 255));
  CHECK(pixel(22, four) == Rgba8(1, 2, 0, 255));
  CHECK(pixel(4, {0x1F, 0x04}) == Rgba8(255, 130, 0, 255));
  CHECK(pixel(17, {0x1F, 0x04}) == Rgba8(0, 130, 255, 255));
  CHECK(pixel(19, {0x21, 0xF3}) == Rgba8(48, 32, 16, 240));
  CHECK(pixel(21, {0x00, 0x7C}) == Rgba8(255, 0, 0, 0));
  CHECK(pixel(9, {0, 0, 255}) == Rgba8(0));
  CHECK(pixel(10, {0, 0, 255}) == Rgba8(255, 0, 0, 255));
}

TEST_CASE("HDR textures clamp to bytes, and keep their range as floats") {
  const auto floats = [](const RawVtf& raw) {
    return vtf::decodeHdr(raw.bytes(), raw.header()).pixels.at(0);
  };
  const RawVtf half{24, {0x00, 0x44, 0x00, 0x38, 0x00, 0x7E, 0x00, 0x3C}};  // 4, 0.5, NaN, 1
  CHECK(half.pixel() == Rgba8(255, 128, 0, 255));
  CHECK(floats(half) == Vec4(4, 0.5, 0, 1));
  const RawVtf integer{25, {0x00, 0x40, 0x00, 0x08, 0, 0, 0xFF, 0xFF}};
  CHECK(integer.pixel() == Rgba8(255, 128, 0, 255));
  CHECK(floats(integer) == Vec4(4, 0.5, 0, 1));
  CHECK(floats({28, ByteWriter().put(Vec3(3, -1, 0.25)).take()}) == Vec4(3, 0, 0.25, 1));
  CHECK_THROWS_WITH(floats({5, {0}}), mentions("not an HDR format"));
}

TEST_CASE("DXT blends round down, and only DXT1 has transparent black") {
  const Bytes whiteFirst{0xFF, 0xFF, 0x01, 0x00, 0xE4, 0, 0, 0};
  const Bytes whiteLast{0x01, 0x00, 0xFF, 0xFF, 0xE4, 0, 0, 0};
  const Image four = RawVtf{13, whiteFirst, 4, 1}.decode();
  CHECK(four.at(1, 0) == Rgba8(0, 0, 8, 255));
  CHECK(four.at(2, 0) == Rgba8(170, 170, 172, 255));
  const Image three = RawVtf{13, whiteLast, 4, 1}.decode();
  CHECK(three.at(2, 0) == Rgba8(127, 127, 131, 255));
  CHECK(three.at(3, 0) == Rgba8(0));

  const Bytes ramp{200, 100, 0x88, 0x0E, 0, 0, 0, 0};  // indices 0, 1, 2, 7
  const Bytes both = ByteWriter().append(ramp).append(whiteLast).take();
  CHECK(RawVtf{15, both, 4, 1}.decode().at(3, 0) == Rgba8(170, 170, 172, 114));
  CHECK(RawVtf{14, both, 4, 1}.decode().at(3, 0) == Rgba8(170, 170, 172, 6 * 17));
  for (const int code : {35, 38}) {
    CHECK(RawVtf{code, ramp, 4, 1}.decode().at(2, 0) == Rgba8(185, 0, 0, 255));
  }
  const Bytes two = ByteWriter().append(ramp).put(std::uint64_t{7}).take();
  for (const int code : {34, 37}) CHECK(RawVtf{code, two}.pixel() == Rgba8(200, 7, 0, 255));
}

TEST_CASE("BC7 and BC6H agree with other decoders on noise, which reaches every mode") {
  Bytes noise(512 * 512);
  std::uint32_t state = 1;
  for (std::uint8_t& byte : noise) {
    state = state * 1664525 + 1013904223;
    byte = static_cast<std::uint8_t>(state >> 24);
  }
  // The checksums are those of what the Python package imagecodecs makes of the same bytes.
  CHECK(crc32(asBytes(RawVtf{70, noise, 512, 512}.decode().pixels)) == 0x0B6CACAE);
  CHECK(crc32(asBytes(RawVtf{71, noise, 512, 512}.decode().pixels)) == 0xA22A2383);
}

TEST_CASE("blocks that overhang the image are cropped") {
  const Image whole = RawVtf{15, counting(64), 8, 8}.decode();
  const Image cropped = RawVtf{15, counting(64), 5, 7}.decode();
  for (std::size_t i = 0; i < 35; ++i) CHECK(cropped.pixels[i] == whole.at(i % 5, i / 5));
}

TEST_CASE("VTF images are ordered by mip, frame, face and slice") {
  const RawVtf cube{
      .images = counting(60), .width = 2, .height = 2, .flags = 0x4000, .frames = 2, .mips = 2};
  CHECK(cube.pixel({.mip = 1, .frame = 1, .face = 2}).r == 8);
  CHECK(cube.pixel({.frame = 1, .face = 2}).r == 12 + 8 * 4);
  const RawVtf volume{.images = counting(7), .mips = 3, .depth = 4};
  CHECK(volume.pixel({.mip = 1, .slice = 1}).r == 2);
  CHECK(volume.pixel({.slice = 3}).r == 6);
  CHECK(volume.failure({.mip = 1, .slice = 2}) == ErrorKind::Invalid);
  CHECK(cube.failure({.face = 6}) == ErrorKind::Invalid);
  CHECK(cube.header().reflectivity == Vec3(0.25, 0.5, 0.75));
}

TEST_CASE("an old cubemap has a sphere map unless it says or shows otherwise") {
  RawVtf cube{.images = counting(7), .minor = 2, .flags = 0x4000};
  CHECK(cube.header().faces == 7);
  cube.startFrame = 0xFFFF;
  CHECK(cube.header().faces == 6);
  CHECK(RawVtf{.images = counting(6), .minor = 4, .flags = 0x4000}.header().faces == 6);
}

TEST_CASE("VTF 7.6 images are inflated one by one") {
  const bool zstd = GENERATE(false, true);
  RawVtf raw{.width = 2, .height = 2, .minor = 6, .mips = 2};
  raw.compression = {(zstd ? 93U : 8U) << 16 | 6};
  for (const Bytes& mip : {Bytes{9}, Bytes{1, 2, 3, 4}}) {
    Bytes frame(64);
    frame.resize(ZSTD_compress(frame.data(), frame.size(), mip.data(), mip.size(), 1));
    const Blob packed = zstd ? Blob(frame) : encodeZlib(mip, 6);
    raw.images.insert(raw.images.end(), packed.bytes().begin(), packed.bytes().end());
    raw.compression.push_back(static_cast<std::uint32_t>(packed.size()));
  }
  CHECK(raw.pixel({.mip = 1}).r == 9);
  CHECK(raw.decode().at(1, 1).r == 4);
  const Bytes file = raw.bytes();
  CHECK(refusedPrefixes(file, [](const Blob& part) { vtf::readHeader(part.bytes()); }) ==
        file.size());
}

TEST_CASE("unsupported textures are told from damaged ones") {
  CHECK(RawVtf{.images = {0}, .minor = 7}.failure() == ErrorKind::Unsupported);
  CHECK(RawVtf{7, {0}}.failure() == ErrorKind::Unsupported);
  CHECK(RawVtf{99, {0}}.failure() == ErrorKind::Unsupported);
  CHECK(RawVtf{99, {0}}.header().format.name() == "UNKNOWN_99");
  CHECK(RawVtf{0, {1, 2, 3}}.failure() == ErrorKind::Invalid);
  CHECK(RawVtf{5, Bytes(16385), 16385}.failure() == ErrorKind::Invalid);
  CHECK(RawVtf{.images = {0}, .frames = 0}.failure() == ErrorKind::Invalid);
}

TEST_CASE("every image of every corpus texture decodes") {
  SKIP_WITHOUT_CORPUS();
  const std::vector<Path> paths = corpusFiles("source/vtf", ".vtf");
  REQUIRE(paths.size() >= 50);
  for (const Path& path : paths) {
    CAPTURE(path);
    const Blob file = disk().read(path);
    const vtf::Header header = vtf::readHeader(file.bytes());
    for (std::uint32_t i = 0; i < header.mipCount * header.frames * header.faces; ++i) {
      const std::uint32_t layer = i / header.mipCount;
      const vtf::Selection one{i % header.mipCount, layer % header.frames, layer / header.frames};
      CHECK(vtf::decode(file.bytes(), header, one).width == header.widthAt(one.mip));
    }
  }
}

TEST_CASE("one picture looks the same in each corpus format and version") {
  SKIP_WITHOUT_CORPUS();
  const Image sample = corpusImage("srctools_sample_rgba8888");
  // Not argb8888: that file's bytes run green, blue, alpha, red, against the format's name.
  for (const std::string format :
       {"abgr8888", "bgr565", "bgr888", "bgra4444", "bgra5551", "bgra8888", "bgrx5551", "bgrx8888",
        "dxt1", "dxt3", "dxt5", "rgb565", "rgb888", "uvlx8888", "uvwq8888"}) {
    CAPTURE(format);
    CHECK(meanColourError(corpusImage("srctools_sample_" + format), sample) < 16);
  }
  for (const std::string level : {"-1", "9"}) {
    CHECK(corpusImage("srctools_sample_strata_comp_" + level) ==
          corpusImage("srctools_sample_strata_comp_0"));
  }
  for (const std::string version : {"70", "70_nothumb_nomip", "71", "72", "75_nothumb", "76_c9"}) {
    CAPTURE(version);
    CHECK(meanColourError(corpusImage("sourcepp_v" + version), corpusImage("sourcepp_v75")) < 4);
  }
}

}  // namespace bsp_to_glb::test
