#include "bsp_to_glb/core/hash.hpp"

#include <array>

// The low-level calls link statically without OpenSSL's providers or configuration file.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <libdeflate.h>
#ifdef _WIN32
#include <windows.h>
// It needs windows.h first.
#include <bcrypt.h>
#else
#include <openssl/sha.h>
#endif

#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb {

std::uint32_t crc32(ByteSpan bytes, std::uint32_t earlier) {
  // libdeflate takes a null buffer as a request for the initial value.
  return bytes.empty() ? earlier : libdeflate_crc32(earlier, bytes.data(), bytes.size());
}

void requireCrc(ByteSpan content, std::uint32_t stated) {
  const std::uint32_t crc = crc32(content);
  if (crc != stated) fail("its CRC is {:08x}, but the archive says {:08x}", crc, stated);
}

std::string sha256Hex(ByteSpan bytes) {
  std::array<unsigned char, 32> digest{};
#ifdef _WIN32
  static const BCRYPT_ALG_HANDLE kAlgorithm = [] {
    BCRYPT_ALG_HANDLE opened = nullptr;
    BCryptOpenAlgorithmProvider(&opened, BCRYPT_SHA256_ALGORITHM, nullptr, 0);
    return opened;
  }();
  if (BCryptHash(kAlgorithm, nullptr, 0, const_cast<unsigned char*>(bytes.data()),
                 static_cast<ULONG>(bytes.size()), digest.data(),
                 static_cast<ULONG>(digest.size())) != 0)
    fail(ErrorKind::Io, "Windows could not work out a SHA-256");
#else
  SHA256_CTX context;
  SHA256_Init(&context);
  SHA256_Update(&context, bytes.data(), bytes.size());
  SHA256_Final(digest.data(), &context);
#endif

  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string hex;
  for (const unsigned char byte : digest) {
    hex += kDigits[byte >> 4];
    hex += kDigits[byte & 15];
  }
  return hex;
}

}  // namespace bsp_to_glb
