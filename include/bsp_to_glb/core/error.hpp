#pragma once

#include <exception>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <fmt/core.h>

namespace bsp_to_glb {

enum class ErrorKind {
  Invalid,      // damaged data, or data past a limit
  Unsupported,  // sound data of a kind that we do not read
  Io,
  Usage,
};

/// Anything that the user can cause. Our own bugs are assertions.
class Error : public std::exception {
 public:
  Error(ErrorKind kind, std::string message) : kind_(kind), message_(std::move(message)) {}

  ErrorKind kind() const { return kind_; }
  const char* what() const noexcept override { return message_.c_str(); }
  /// Turns "cause" into "place: cause".
  void prepend(std::string_view place);

 private:
  ErrorKind kind_;
  std::string message_;
};

/// The machine has run out of something. It is not an `Error`, so nothing takes it for a damaged
/// asset and carries on. Memory runs out as `std::bad_alloc`.
class OutOfResources : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws one of those two if that is the cause of a system call's failure.
void rethrowIfExhausted(const std::error_code& cause);

[[noreturn]] void throwError(ErrorKind kind, fmt::string_view text, fmt::format_args args);

template <class... Args>
[[noreturn]] void fail(ErrorKind kind, fmt::format_string<Args...> text, Args&&... args) {
  throwError(kind, text, fmt::make_format_args(args...));
}

/// Throws an `Invalid` error.
template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> text, Args&&... args) {
  throwError(ErrorKind::Invalid, text, fmt::make_format_args(args...));
}

/// Runs `work`, and names `place` in any error on its way out.
template <class Work>
decltype(auto) within(std::string_view place, Work&& work) {
  try {
    return work();
  } catch (Error& error) {
    error.prepend(place);
    throw;
  }
}

/// The same for a numbered place such as "face 212", which is formatted only on failure.
template <class Work>
decltype(auto) within(std::string_view noun, std::size_t index, Work&& work) {
  try {
    return work();
  } catch (Error& error) {
    error.prepend(fmt::format("{} {}", noun, index));
    throw;
  }
}

}  // namespace bsp_to_glb
