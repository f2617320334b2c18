#include "bsp_to_glb/core/files.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include <sys/mman.h>
#include <sys/stat.h>

#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb {
namespace {

/// Below this, copying costs less than mapping and unmapping.
constexpr std::size_t kSmallestMapping = 64 * kKiB;
/// A pipe or device has no size to check beforehand, and may never end.
constexpr std::size_t kLongestStream = 2 * kGiB;

[[noreturn]] void failToRead(const Path& path) {
  fail(ErrorKind::Io, "cannot read {}: {}", path.string(), std::generic_category().message(errno));
}

Blob mapWhole(std::FILE* file, std::size_t size, const Path& path) {
  void* address = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
  if (address == MAP_FAILED) failToRead(path);  // NOLINT(performance-no-int-to-ptr)
  return {{static_cast<const std::uint8_t*>(address), size},
          std::shared_ptr<void>(address, [size](void* mapped) { munmap(mapped, size); })};
}

Blob readToEnd(std::FILE* file, std::size_t expectedSize, const Path& path) {
  Bytes bytes;
  // One byte more than expected, so that the first read finds the end.
  for (std::size_t step = expectedSize + 1; std::feof(file) == 0; step = kSmallestMapping) {
    const std::size_t used = bytes.size();
    if (used > kLongestStream) errno = EFBIG;
    if (used > kLongestStream || std::ferror(file) != 0) failToRead(path);
    bytes.resize(used + step);
    bytes.resize(used + std::fread(&bytes[used], 1, step, file));
  }
  return Blob(std::move(bytes));
}

}  // namespace

Blob readFile(const Path& path) {
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"));
  struct stat status {};
  if (!file || fstat(fileno(file.get()), &status) != 0) failToRead(path);
  const std::size_t size = S_ISREG(status.st_mode) ? static_cast<std::size_t>(status.st_size) : 0;
  return size >= kSmallestMapping ? mapWhole(file.get(), size, path)
                                  : readToEnd(file.get(), size, path);
}

}  // namespace bsp_to_glb
