#include "bsp_to_glb/formats/vtf/vtf.hpp"

#include <optional>

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/byte_view.hpp"
#include "bsp_to_glb/core/compression.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/formats/vtf/pixel_formats.hpp"

namespace bsp_to_glb::vtf {
namespace {

using namespace std::string_view_literals;

constexpr std::uint32_t kImagesTag = 0x30;
constexpr std::uint32_t kCompressionTag = 0x435841;  // "AXC"
constexpr std::uint8_t kInlineResource = 0x02;
constexpr std::uint32_t kNoSphereMap = 0xFFFF;  // as the start frame

Header readFields(const ByteView& file) {
  if (file.startsWith("VTFX") || file.startsWith("VTF3")) {
    fail(ErrorKind::Unsupported, "console textures are not supported");
  }
  if (!file.startsWith("VTF\0"sv)) fail("not a VTF file");
  Header header;
  header.versionMajor = file.u32(4);
  header.versionMinor = file.u32(8);
  if (header.versionMajor != 7 || header.versionMinor > 6) {
    fail(ErrorKind::Unsupported, "VTF version {}.{} is not one of 7.0 to 7.6", header.versionMajor,
         header.versionMinor);
  }
  header.width = file.u16(16);
  header.height = file.u16(18);
  header.flags = file.u32(20);
  header.frames = file.u16(24);
  header.startFrame = file.u16(26);
  if (isFinite(file.vec3(32))) header.reflectivity = file.vec3(32);
  header.format.code = file.i32(52);
  header.mipCount = file.u8(56);
  // Some tools write a depth of 0 for a flat texture.
  if (header.versionMinor >= 2) header.depth = std::max<std::uint32_t>(file.u16(63), 1);
  if (header.has(Flag::Cubemap)) {
    header.faces = header.versionMinor < 5 && header.startFrame != kNoSphereMap ? 7 : 6;
  }
  return header;
}

void checkLimits(const Header& header) {
  if (std::min(header.width, header.height) == 0 ||
      std::max(header.width, header.height) > limits::kTextureSide) {
    fail("a size of {}x{} is outside 1 to {} a side", header.width, header.height,
         limits::kTextureSide);
  }
  if (header.mipCount == 0 || header.mipCount > limits::kVtfMips) {
    fail("a mip count of {} is outside 1 to {}", header.mipCount, limits::kVtfMips);
  }
  if (header.frames == 0 || std::size_t{header.frames} * header.depth > limits::kVtfLayers) {
    fail("{} frames of {} slices is outside 1 to {} in all", header.frames, header.depth,
         limits::kVtfLayers);
  }
}

/// Up to 7.2, the images follow the header and the thumbnail.
std::size_t offsetAfterThumbnail(const ByteView& file) {
  const std::size_t headerSize = file.u32(12);
  if (headerSize < 63) fail("a header size of {} is too small", headerSize);
  const std::int32_t code = file.i32(57);
  if (code == -1 || file.u8(61) == 0 || file.u8(62) == 0) return headerSize;
  const PixelFormat* format = findPixelFormat(code);
  if (format == nullptr) fail(ErrorKind::Unsupported, "the thumbnail has unknown format {}", code);
  return headerSize + format->sizeOf(file.u8(61), file.u8(62));
}

/// The table that files have from 7.3 on, in any order.
class Resources {
 public:
  explicit Resources(const ByteView& file) {
    const std::size_t count = file.u32(68);
    if (count > limits::kVtfResources)
      fail("{} resources exceed the limit of {}", count, limits::kVtfResources);
    entries_ = file.records(80, count, 8);
  }

  std::optional<std::size_t> offsetOf(std::uint32_t tag) const {
    for (std::size_t at = 0; at < entries_.size(); at += 8) {
      if ((entries_.u32(at) & 0xFFFFFF) == tag && hasData(at)) return entries_.u32(at + 4);
    }
    return std::nullopt;
  }

  /// Where the resource at `offset` must end.
  std::size_t endOf(std::size_t offset, std::size_t fileSize) const {
    std::size_t end = fileSize;
    for (std::size_t at = 0; at < entries_.size(); at += 8) {
      const std::size_t other = entries_.u32(at + 4);
      if (hasData(at) && other > offset) end = std::min(end, other);
    }
    return end;
  }

 private:
  bool hasData(std::size_t at) const { return (entries_.u8(at + 3) & kInlineResource) == 0; }

  ByteView entries_;
};

/// The resource holds its length, a level, a method numbered as in ZIP, and the packed sizes.
void readCompression(const ByteView& file, std::size_t at, Header& header) {
  if (file.i16(at + 4) == 0) return;
  // Before there was a method, the level was 32 bits wide, and could be -1.
  const int method = file.i16(at + 6);
  if (method > 0 && method != 8 && method != 93) {
    fail(ErrorKind::Unsupported, "compression method {} is neither deflate nor zstd", method);
  }
  header.compression = method == 93 ? Compression::Zstd : Compression::Deflate;
  header.packedSizesOffset = at + 8;
}

// Images run from the smallest mip to the largest, and within a mip by frame, face and slice.

std::size_t volumeSize(const Header& header, const PixelFormat& format, std::uint32_t mip) {
  return format.sizeOf(header.widthAt(mip), header.heightAt(mip)) * header.depthAt(mip);
}

/// The plain size of all mips from `firstMip` down to the smallest.
std::size_t sizeOfMips(const Header& header, const PixelFormat& format, std::uint32_t firstMip) {
  std::size_t size = 0;
  for (std::uint32_t mip = firstMip; mip < header.mipCount; ++mip) {
    size += volumeSize(header, format, mip);
  }
  return size * header.frames * header.faces;
}

std::size_t sumOfPackedSizes(const ByteView& file, const Header& header, std::size_t count) {
  const ByteView sizes = file.records(header.packedSizesOffset, count, 4);
  std::size_t sum = 0;
  for (std::size_t at = 0; at < sizes.size(); at += 4) sum += sizes.u32(at);
  return sum;
}

std::size_t storedSize(const ByteView& file, const Header& header, const PixelFormat& format) {
  if (header.compression == Compression::None) return sizeOfMips(header, format, 0);
  return sumOfPackedSizes(file, header,
                          std::size_t{header.mipCount} * header.frames * header.faces);
}

/// Settles the face count too, since some old cubemaps lack their sphere map and do not say so.
void checkImages(const ByteView& file, std::size_t end, Header& header) {
  const PixelFormat* format = findPixelFormat(header.format.code);
  if (format == nullptr) return;
  const std::size_t size = storedSize(file, header, *format);
  if (header.faces == 7 && header.imagesOffset + size / 7 * 6 == end) {
    header.faces = 6;
  } else if (!file.holds(header.imagesOffset, size)) {
    fail("the file is cut short: its images need {} bytes at {}, and it has {}", size,
         header.imagesOffset, file.size());
  }
}

void checkSelection(const Header& header, const Selection& selection, std::size_t pixelSize) {
  const auto check = [](std::string_view noun, std::uint32_t index, std::uint32_t count) {
    if (index >= count) fail("there is no {} {}: the texture has {}", noun, index, count);
  };
  check("mip", selection.mip, header.mipCount);
  check("frame", selection.frame, header.frames);
  check("face", selection.face, header.faces);
  check("slice", selection.slice, header.depthAt(selection.mip));
  const std::size_t size =
      pixelSize * header.widthAt(selection.mip) * header.heightAt(selection.mip);
  if (size > limits::kTextureBytes)
    fail("{} decoded bytes exceed the limit of {}", size, limits::kTextureBytes);
}

Blob unpack(Compression compression, ByteSpan packed, std::size_t size) {
  try {
    return compression == Compression::Zstd ? decodeZstd(packed, size) : decodeZlib(packed, size);
  } catch (const Error&) {
    // Some writers store an image as it is when packing would not shrink it, and leave no mark.
    if (packed.size() == size) return {packed, nullptr};
    throw;
  }
}

/// Every slice of the selected mip, frame and face. They are compressed as one.
Blob readVolume(const ByteView& file, const Header& header, const PixelFormat& format,
                const Selection& selection) {
  const ByteView images = file.from(header.imagesOffset);
  const std::size_t size = volumeSize(header, format, selection.mip);
  const std::size_t inMip = std::size_t{selection.frame} * header.faces + selection.face;
  if (header.compression == Compression::None) {
    const std::size_t at = sizeOfMips(header, format, selection.mip + 1) + inMip * size;
    return {images.slice(at, size).bytes(), nullptr};
  }
  if (size > limits::kTextureBytes)
    fail("{} unpacked bytes exceed the limit of {}", size, limits::kTextureBytes);
  const std::size_t smallerMips = header.mipCount - 1 - selection.mip;
  const std::size_t index = smallerMips * header.frames * header.faces + inMip;
  const ByteSpan packed = images
                              .slice(sumOfPackedSizes(file, header, index),
                                     file.u32(header.packedSizesOffset + 4 * index))
                              .bytes();
  requireAtMost(std::size_t{header.widthAt(selection.mip)} * header.heightAt(selection.mip) *
                    header.depthAt(selection.mip),
                limits::kPackedImagePixels(packed.size()), "pixels");
  return unpack(header.compression, packed, size);
}

template <class Result, class Pixel>
Result decodeWith(Decoder<Pixel> PixelFormat::*decoder, ByteSpan file, const Header& header,
                  const Selection& selection) {
  checkSelection(header, selection, sizeof(Pixel));
  const PixelFormat& format = *findPixelFormat(header.format.code);
  const Blob volume = readVolume({"VTF", file}, header, format, selection);
  Result image;
  image.width = header.widthAt(selection.mip);
  image.height = header.heightAt(selection.mip);
  image.pixels.reserve(std::size_t{image.width} * image.height);
  const std::size_t at = selection.slice * format.sizeOf(image.width, image.height);
  // Growing a vector clears it. Band by band, the decoder then finds that memory in the cache.
  constexpr std::size_t kBandRows = 4;
  for (std::size_t y = 0; y < image.height; y += kBandRows) {
    const std::size_t rows = std::min(kBandRows, image.height - y);
    image.pixels.resize((y + rows) * image.width);
    (format.*decoder)(&volume.bytes()[at + format.sizeOf(image.width, y)], image.width, rows,
                      &image.pixels[y * image.width]);
  }
  return image;
}

}  // namespace

std::string Format::name() const {
  const PixelFormat* format = findPixelFormat(code);
  return format != nullptr ? std::string(format->name) : fmt::format("UNKNOWN_{}", code);
}

bool Format::isSupported() const {
  const PixelFormat* format = findPixelFormat(code);
  return format != nullptr && format->decode != nullptr;
}

bool Format::isHdr() const {
  const PixelFormat* format = findPixelFormat(code);
  return format != nullptr && format->decodeHdr != nullptr;
}

bool isVtf(ByteSpan file) {
  const std::string_view start = asText(file).substr(0, 4);
  return start == "VTF\0"sv || start == "VTFX" || start == "VTF3";
}

Header readHeader(ByteSpan file) {
  const ByteView view("VTF", file);
  Header header = readFields(view);
  checkLimits(header);
  std::size_t end = view.size();
  if (header.versionMinor < 3) {
    header.imagesOffset = offsetAfterThumbnail(view);
  } else {
    const Resources resources(view);
    const std::optional<std::size_t> images = resources.offsetOf(kImagesTag);
    if (!images) fail("the file has no image resource");
    header.imagesOffset = *images;
    end = resources.endOf(*images, end);
    const std::optional<std::size_t> compression = resources.offsetOf(kCompressionTag);
    if (compression && header.versionMinor >= 6) readCompression(view, *compression, header);
  }
  checkImages(view, end, header);
  return header;
}

Image decode(ByteSpan file, const Header& header, const Selection& selection) {
  if (!header.format.isSupported()) {
    fail(ErrorKind::Unsupported, "pixel format {} is not supported", header.format.name());
  }
  return decodeWith<Image>(&PixelFormat::decode, file, header, selection);
}

HdrImage decodeHdr(ByteSpan file, const Header& header, const Selection& selection) {
  if (!header.format.isHdr()) {
    fail(ErrorKind::Unsupported, "pixel format {} is not an HDR format", header.format.name());
  }
  return decodeWith<HdrImage>(&PixelFormat::decodeHdr, file, header, selection);
}

}  // namespace bsp_to_glb::vtf
