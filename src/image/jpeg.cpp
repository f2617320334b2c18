#include "bsp_to_glb/image/jpeg.hpp"

#include <array>
#include <cstdio>  // jpeglib.h uses FILE, and does not include it

#include <jpeglib.h>

#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb {
namespace {

/// libjpeg's own handler ends the process.
[[noreturn]] void throwJpegError(j_common_ptr codec) {
  std::array<char, JMSG_LENGTH_MAX> message{};
  codec->err->format_message(codec, message.data());
  fail("an image cannot be a JPEG: {}", message.data());
}

/// Has libjpeg write into a vector, which doubles whenever it is full.
struct JpegDestination : jpeg_destination_mgr {
  Bytes file;

  JpegDestination() : jpeg_destination_mgr{} {
    init_destination = [](j_compress_ptr codec) { grow(codec); };
    empty_output_buffer = grow;
    term_destination = [](j_compress_ptr codec) {
      auto& self = *static_cast<JpegDestination*>(codec->dest);
      self.file.resize(self.file.size() - self.free_in_buffer);
      self.file.shrink_to_fit();
    };
  }

  static boolean grow(j_compress_ptr codec) {
    auto& self = *static_cast<JpegDestination*>(codec->dest);
    const std::size_t used = self.file.size();
    self.file.resize(std::max(2 * used, 16 * kKiB));
    self.next_output_byte = &self.file[used];
    self.free_in_buffer = self.file.size() - used;
    return TRUE;
  }
};

}  // namespace

Bytes encodeJpeg(const Image& image) {
  constexpr int kQuality = 88;
  jpeg_error_mgr errors{};
  jpeg_compress_struct codec{};
  codec.err = jpeg_std_error(&errors);
  errors.error_exit = throwJpegError;
  jpeg_CreateCompress(&codec, JPEG_LIB_VERSION, sizeof(codec));
  const std::unique_ptr<jpeg_compress_struct, void (*)(j_compress_ptr)> owned(
      &codec, jpeg_destroy_compress);

  JpegDestination destination;
  codec.dest = &destination;
  codec.image_width = image.width;
  codec.image_height = image.height;
  codec.input_components = 4;
  codec.in_color_space = JCS_EXT_RGBX;
  jpeg_set_defaults(&codec);
  jpeg_set_quality(&codec, kQuality, TRUE);
  jpeg_start_compress(&codec, TRUE);
  for (std::uint32_t y = 0; y < image.height; ++y) {
    // libjpeg only reads the row.
    auto* row = const_cast<JSAMPLE*>(&image.at(0, y).r);
    jpeg_write_scanlines(&codec, &row, 1);
  }
  jpeg_finish_compress(&codec);
  return std::move(destination.file);
}

}  // namespace bsp_to_glb
