// A shared texture is named by the hash of its content, which is known only once it is encoded. So
// each gets a note, which is named by the hash of what it was made from and holds the other hash.
#include "bsp_to_glb/convert/campaign/campaign_images.hpp"

#include <array>

#include "bsp_to_glb/convert/build_info.hpp"
#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/core/hash.hpp"
#include "bsp_to_glb/core/staged_files.hpp"

namespace bsp_to_glb::convert {
namespace {

constexpr std::size_t kHashDigits = 64;

struct ImageType {
  std::string_view mimeType;
  std::string_view extension;
};

constexpr std::array kImageTypes{ImageType{.mimeType = "image/png", .extension = ".png"},
                                 ImageType{.mimeType = "image/jpeg", .extension = ".jpg"},
                                 ImageType{.mimeType = "image/webp", .extension = ".webp"}};

/// Nothing if the note or its texture is absent or damaged.
std::optional<EncodedImage> readNotedImage(const Path& note, const Path& textures) {
  if (disk().sizeOf(note) != kHashDigits) return std::nullopt;
  try {
    const std::string hash(disk().read(note).text());
    if (hash.find_first_not_of("0123456789abcdef") != std::string::npos) return std::nullopt;
    for (const ImageType& type : kImageTypes) {
      const Path file = textures / (hash + std::string(type.extension));
      if (!disk().isFile(file)) continue;
      Blob bytes = disk().read(file);
      if (sha256Hex(bytes.bytes()) != hash) break;
      return EncodedImage{
          .mimeType = type.mimeType, .extension = type.extension, .bytes = std::move(bytes)};
    }
    return std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void writeNote(const Path& note, const EncodedImage& image) {
  try {
    StagedFiles files;
    files.write(note, asBytes(sha256Hex(image.bytes.bytes())));
    files.commit();
  } catch (const Error&) {
    // The image is sound all the same. A later run will only have to encode it again.
  }
}

}  // namespace

EncodedImage CampaignImages::findOrEncode(const std::string& key,
                                          const std::function<EncodedImage()>& encode) const {
  const Path note = folder_.imageNotes() / sha256Hex(asBytes(nameAndVersion() + ' ' + key));
  if (std::optional<EncodedImage> found = readNotedImage(note, folder_.textures()))
    return std::move(*found);
  EncodedImage image = encode();
  writeNote(note, image);
  return image;
}

EncodedImage CampaignImages::get(const std::string& key,
                                 const std::function<EncodedImage()>& encode) {
  return latest_.get(
      key, [&] { return sharedTextures_ ? findOrEncode(key, encode) : encode(); },
      [](const EncodedImage& image) { return image.bytes.size(); });
}

}  // namespace bsp_to_glb::convert
