#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bsp_to_glb/cli/command_help.hpp"
#include "bsp_to_glb/core/file_source.hpp"
#include "bsp_to_glb/core/math.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace bsp_to_glb::cli {

struct GivenFlag {
  std::string name;
  std::string heading;
  std::string lastValue;
};

/// The flags of the program, or of one of its subcommands. CLI11 parses and checks them; it is slow
/// to compile, so only this class includes it.
///
/// A name is "--long" or "-s,--long". A flag that is repeated keeps its last value, unless its
/// target is a list. Targets must outlive this.
class Flags {
 public:
  /// The flags of the program itself.
  Flags(const std::string& name, const std::string& description);
  ~Flags();
  Flags(const Flags&) = delete;
  Flags& operator=(const Flags&) = delete;

  /// Add subcommands before any flag, or they inherit its heading.
  Flags& addSubcommand(const std::string& name, const std::string& description);

  /// The flags that follow stand under this heading in the help.
  void heading(const std::string& title);
  /// --help only names the flags that follow. --help-all explains them.
  void abridgeHelpFromHere();
  /// A title, then a command on each line.
  void examples(const std::string& text);

  /// A switch that sets `target` to `setting`.
  void toggle(const std::string& name, bool& target, const std::string& help, bool setting = true);

  /// `kind` is "FILE" or "DIR".
  void path(const std::string& name, const std::function<void(Path)>& take, const std::string& help,
            const std::string& kind);
  void path(const std::string& name, std::optional<Path>& target, const std::string& help,
            const std::string& kind = "FILE");
  /// Under a name without dashes, such as "MAP", it takes the positional arguments.
  void paths(const std::string& name, std::vector<Path>& target, const std::string& help,
             const std::string& kind = "FILE");

  void number(const std::string& name, std::uint32_t& target, std::uint32_t least,
              std::uint32_t most, const std::string& help);
  /// `kind` is its name in the help, such as "GLOB".
  void text(const std::string& name, std::string& target, const std::string& help,
            const std::string& kind);
  void real(const std::string& name, std::optional<float>& target, float least, float most,
            const std::string& help);

  /// Several numbers in one word, as many as `kind` shows: "X,Y,Z", or "WxH" for whole ones.
  template <glm::length_t N>
  void numbers(const std::string& name, std::optional<glm::vec<N, float>>& target,
               const Vec2& range, const std::string& help, const std::string& kind) {
    addNumbers(name, N, range, help, kind, [&target](const Vec3& given) { target = given; });
  }

  template <class Enum, class Target>
  void choice(const std::string& name, Target& target,
              const std::vector<std::pair<std::string, Enum>>& choices, const std::string& help) {
    std::vector<std::string> words;
    words.reserve(choices.size());
    for (const auto& each : choices) words.push_back(each.first);
    addChoice(name, words, help,
              [&target, choices](std::size_t index) { target = choices[index].second; });
  }

  /// These speak of the flag that was declared last.
  void isRequired();
  void needs(const std::string& other);

  /// Checks the arguments after the program's name, and returns the flags of the command that they
  /// are for. A subcommand counts only as the first argument. Throws a `Usage` error.
  const Flags& parse(std::span<const std::string> arguments);

  /// After `parse`: the help, if that was asked for.
  const std::optional<std::string>& help() const { return help_; }
  /// After `parse`: writes each value that was given to its target. It may be called again, after
  /// the targets are reset to other defaults.
  void apply() const;
  /// After `parse`, in the order of the help.
  std::vector<GivenFlag> given() const;

  CommandHelp describe() const;

 private:
  using Take = std::function<void(const std::string&)>;

  struct Declared {
    CLI::Option* option = nullptr;
    Take take;
    bool repeats = false;
  };

  explicit Flags(CLI::App& app);

  std::string abridgedHelp();
  CLI::Option* addValue(const std::string& name, const std::string& kind, const std::string& help,
                        Take take);
  void addNumbers(const std::string& name, std::size_t count, const Vec2& range,
                  const std::string& help, const std::string& kind,
                  const std::function<void(const Vec3&)>& take);
  void addChoice(const std::string& name, const std::vector<std::string>& words,
                 const std::string& help, const std::function<void(std::size_t)>& take);

  std::unique_ptr<CLI::App> ownApp_;
  CLI::App& app_;
  std::vector<Declared> declared_;
  std::vector<std::unique_ptr<Flags>> subcommands_;
  std::optional<std::size_t> firstAbridged_;
  std::optional<std::string> help_;
};

}  // namespace bsp_to_glb::cli
