#pragma once

#include <string_view>

namespace bsp_to_glb::cli {

/// From here on, the next two print on stderr, because stdout carries an output.
void yieldStandardOutput();

/// A line on stdout. Throws an `Io` error if it cannot be written.
void printLine(std::string_view text);
/// The same, with the control characters that JSON allows as they are escaped too.
void printJson(std::string_view json);

// Lines on stderr. The first three may quote a map, so they spell out its control characters.
void printError(std::string_view message);
void printWarning(std::string_view message);
void printNote(std::string_view message);
void printDiagnostic(std::string_view text);

/// On stderr, which must be a terminal: text that the next status or line replaces. It must be too
/// short to wrap. Empty text erases it.
void showStatus(std::string_view text);

}  // namespace bsp_to_glb::cli
