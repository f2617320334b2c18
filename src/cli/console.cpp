#include "bsp_to_glb/cli/console.hpp"

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/platform.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::cli {
namespace {

bool isStandardOutputTaken = false;
std::atomic<bool> isStatusShown = false;

/// In one call, so that the lines of several threads do not mix.
bool writeLine(std::FILE* stream, std::string_view text) {
  const std::string line = fmt::format("{}\n", text);
  return std::fwrite(line.data(), 1, line.size(), stream) == line.size() &&
         std::fflush(stream) == 0;
}

void printLabelled(std::string_view label, int ansiColour, std::string_view message) {
  const bool coloured = platform::isTerminal(stderr) && std::getenv("NO_COLOR") == nullptr;
  printDiagnostic(
      coloured ? fmt::format("\x1b[1;{}m{}:\x1b[0m {}", ansiColour, label, printable(message))
               : fmt::format("{}: {}", label, printable(message)));
}

}  // namespace

void yieldStandardOutput() {
  isStandardOutputTaken = true;
}

void printLine(std::string_view text) {
  if (isStandardOutputTaken) {
    printDiagnostic(text);
  } else if (!writeLine(stdout, text)) {
    fail(ErrorKind::Io, "cannot write to stdout: {}", std::generic_category().message(errno));
  }
}

void printJson(std::string_view json) {
  std::string safe;
  for (std::size_t at = 0; at < json.size(); ++at) {
    // In UTF-8, U+0080 to U+009F are C2 80 to C2 9F.
    const bool isHighControl = json[at] == '\xC2' && json.substr(at, 2) < "\xC2\xA0";
    at += isHighControl ? 1 : 0;
    if (isHighControl || json[at] == '\x7F') {
      safe += fmt::format("\\u{:04x}", static_cast<unsigned char>(json[at]));
    } else {
      safe += json[at];
    }
  }
  printLine(safe);
}

void printError(std::string_view message) {
  constexpr int kRed = 31;
  printLabelled("error", kRed, message);
}

void printWarning(std::string_view message) {
  constexpr int kYellow = 33;
  printLabelled("warning", kYellow, message);
}

void printNote(std::string_view message) {
  constexpr int kCyan = 36;
  printLabelled("note", kCyan, message);
}

void printDiagnostic(std::string_view text) {
  if (isStatusShown) showStatus("");
  writeLine(stderr, text);
}

void showStatus(std::string_view text) {
  isStatusShown = !text.empty();
  // To the start of the line, and afterwards erase what is left of it.
  const std::string status = fmt::format("\r{}\x1b[K", text);
  std::fwrite(status.data(), 1, status.size(), stderr);
  std::fflush(stderr);
}

}  // namespace bsp_to_glb::cli
