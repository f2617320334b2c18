#include "bsp_to_glb/cli/flags.hpp"

#include <algorithm>
#include <cmath>

#include <CLI/CLI.hpp>

#include "bsp_to_glb/cli/flag_mistakes.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::cli {
namespace {

std::string longName(const std::string& name) {
  return std::string(split(name, ',').back());
}

/// Gives CLI11's check a message that says what the flag takes.
CLI::Validator expecting(const std::string& name, const std::string& expected,
                         const CLI::Validator& check) {
  const auto validate = [=](std::string& text) {
    const std::string typed = text;
    if (!check(text).empty())
      fail(ErrorKind::Usage, "{} takes {}, not \"{}\"", longName(name), expected, typed);
    return std::string();
  };
  return {validate, ""};
}

/// CLI11 would read 010 as eight and 0x10 as sixteen.
std::string requireDecimal(std::string& text) {
  if (text.starts_with('+')) text.erase(0, 1);
  if (text.empty() || text.find_first_not_of("0123456789") != std::string::npos)
    return "not decimal";
  text.erase(0, std::min(text.find_first_not_of('0'), text.size() - 1));
  return {};
}

/// A NaN is outside no range.
std::string requireFiniteNumber(const std::string& text) {
  return std::isfinite(parseFloat(text).value_or(NAN)) ? "" : "not a number";
}

Path requirePath(const std::string& name, const std::string& text) {
  if (text.empty()) fail(ErrorKind::Usage, "{} was given an empty path", name);
  return text;
}

}  // namespace

Flags::Flags(const std::string& name, const std::string& description)
    : ownApp_(std::make_unique<CLI::App>(description, name)), app_(*ownApp_) {
  constexpr std::size_t kHelpColumn = 32;
  app_.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  // On Windows, a path that starts with a slash would be taken for a flag.
  app_.allow_windows_style_options(false);
  app_.get_formatter()->column_width(kHelpColumn);
}

Flags::Flags(CLI::App& app) : app_(app) {}

Flags::~Flags() = default;

Flags& Flags::addSubcommand(const std::string& name, const std::string& description) {
  subcommands_.emplace_back(new Flags(*app_.add_subcommand(name, description)));
  return *subcommands_.back();
}

void Flags::heading(const std::string& title) {
  app_.option_defaults()->group(title);
}

void Flags::abridgeHelpFromHere() {
  firstAbridged_ = declared_.size();
  app_.set_help_all_flag("--help-all", "Print the help with every flag explained")
      ->group("Options");
}

std::string Flags::abridgedHelp() {
  if (!firstAbridged_) return app_.help();
  constexpr std::size_t kWidth = 100;
  std::string names;
  std::string heading;
  for (const Declared& each : std::span(declared_).subspan(*firstAbridged_)) {
    const std::string name = each.option->get_name();
    if (each.option->get_group() != heading) {
      heading = each.option->get_group();
      names += fmt::format("\n  {}:", heading);
    }
    if (names.size() - names.rfind('\n') + name.size() > kWidth) names += "\n   ";
    names += " " + name;
    each.option->group("");  // CLI11 leaves such an option out
  }
  app_.footer(fmt::format("Explained by --help-all:{}\n\n{}", names, app_.get_footer()));
  return app_.help();
}

void Flags::examples(const std::string& text) {
  app_.footer(text);
}

void Flags::toggle(const std::string& name, bool& target, const std::string& help, bool setting) {
  // `--flag=false` is as good as leaving it out.
  const auto take = [&target, setting](const std::string& text) {
    if (CLI::detail::to_flag_value(text) > 0) target = setting;
  };
  declared_.push_back({.option = app_.add_flag_callback(
                           name, [] {}, help),
                       .take = take});
}

CLI::Option* Flags::addValue(const std::string& name, const std::string& kind,
                             const std::string& help, Take take) {
  CLI::Option* option = app_.add_option(name, CLI::callback_t(), help)->type_name(kind);
  declared_.push_back({.option = option, .take = std::move(take)});
  return option;
}

void Flags::path(const std::string& name, const std::function<void(Path)>& take,
                 const std::string& help, const std::string& kind) {
  addValue(name, kind, help, [=](const std::string& text) { take(requirePath(name, text)); });
}

void Flags::path(const std::string& name, std::optional<Path>& target, const std::string& help,
                 const std::string& kind) {
  path(
      name, [&target](Path given) { target = std::move(given); }, help, kind);
}

void Flags::paths(const std::string& name, std::vector<Path>& target, const std::string& help,
                  const std::string& kind) {
  path(
      name, [&target](Path given) { target.push_back(std::move(given)); }, help, kind);
  declared_.back().repeats = true;
  CLI::Option* option =
      declared_.back().option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (option->get_positional()) option->expected(1, -1)->allow_extra_args()->type_name("");
}

void Flags::number(const std::string& name, std::uint32_t& target, std::uint32_t least,
                   std::uint32_t most, const std::string& help) {
  const auto take = [&target](const std::string& text) {
    target = static_cast<std::uint32_t>(std::stoul(text));
  };
  addValue(name, "N", help, take)
      ->transform(expecting(name, fmt::format("a whole number from {} to {}", least, most),
                            CLI::Validator(requireDecimal, "") & CLI::Range(least, most)));
}

void Flags::text(const std::string& name, std::string& target, const std::string& help,
                 const std::string& kind) {
  addValue(name, kind, help, [&target](const std::string& given) { target = given; });
}

void Flags::real(const std::string& name, std::optional<float>& target, float least, float most,
                 const std::string& help) {
  addValue(name, "X", help, [&target](const std::string& text) { target = parseFloat(text); })
      ->check(expecting(name, fmt::format("a number from {} to {}", least, most),
                        CLI::Validator(requireFiniteNumber, "") & CLI::Range(least, most)));
}

void Flags::addNumbers(const std::string& name, std::size_t count, const Vec2& range,
                       const std::string& help, const std::string& kind,
                       const std::function<void(const Vec3&)>& take) {
  addValue(name, kind, help, [=](const std::string& text) {
    // The game's getpos prints spaces.
    std::string spaced = toLower(text);
    std::replace_if(
        spaced.begin(), spaced.end(), [](char c) { return c == ',' || c == 'x'; }, ' ');
    const std::vector<std::string_view> parts = words(spaced);
    Vec3 numbers(0);
    for (int i = 0; i < static_cast<int>(count); ++i) {
      numbers[i] = parts.size() == count ? parseFloat(parts[i]).value_or(NAN) : NAN;
      const bool isWholeIfWanted =
          kind.find(',') != std::string::npos || glm::fract(numbers[i]) == 0;
      const bool isInRange = numbers[i] >= range[0] && numbers[i] <= range[1];
      if (!isInRange || !isWholeIfWanted) {
        fail(ErrorKind::Usage, "{} takes {}, each from {} to {}, not \"{}\"", name, kind, range[0],
             range[1], text);
      }
    }
    take(numbers);
  });
}

void Flags::addChoice(const std::string& name, const std::vector<std::string>& words,
                      const std::string& help, const std::function<void(std::size_t)>& take) {
  const CLI::Transformer otherSpellings({{"meters", "metres"}, {"jpg", "jpeg"}}, CLI::ignore_case);
  const std::string listed = CLI::detail::join(words, "|");
  addValue(name, listed, help, [=](const std::string& text) {
    take(std::find(words.begin(), words.end(), text) - words.begin());
  })->transform(expecting(name, listed, otherSpellings & CLI::IsMember(words, CLI::ignore_case)));
}

void Flags::isRequired() {
  declared_.back().option->required();
}

void Flags::needs(const std::string& other) {
  declared_.back().option->needs(other);
}

const Flags& Flags::parse(std::span<const std::string> arguments) {
  // Anywhere else, the name of a subcommand is that of a map.
  const Flags* chosen = this;
  for (const std::unique_ptr<Flags>& subcommand : subcommands_) {
    const bool isFirst = !arguments.empty() && arguments.front() == subcommand->app_.get_name();
    subcommand->app_.disabled(!isFirst);
    if (isFirst) chosen = subcommand.get();
  }
  try {
    app_.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    help_ = trim(abridgedHelp());
  } catch (const CLI::CallForAllHelp&) {
    help_ = trim(app_.help());
  } catch (const CLI::ExtrasError&) {
    fail(ErrorKind::Usage, "{}", explainUnknown(app_.remaining(true).front(), chosen->describe()));
  } catch (const CLI::ParseError& error) {
    const auto lacksValue =
        explainMissingValue(arguments.empty() ? "" : arguments.back(), chosen->describe());
    fail(ErrorKind::Usage, "{}", lacksValue.value_or(fmt::format("{}; see --help", error.what())));
  }
  // CLI11 hands what follows a subcommand's "--" back to the program.
  if (chosen != this && !given().empty())
    fail(ErrorKind::Usage, "{}", explainUnknown(arguments.back(), chosen->describe()));
  return *chosen;
}

void Flags::apply() const {
  for (const Declared& each : declared_) {
    const std::span<const std::string> values = each.option->results();
    for (const std::string& value : each.repeats || values.empty() ? values : values.last(1))
      each.take(value);
  }
}

std::vector<GivenFlag> Flags::given() const {
  std::vector<GivenFlag> flags;
  for (const Declared& each : declared_) {
    const CLI::Option& option = *each.option;
    if (option.count() > 0)
      flags.push_back({.name = option.get_name(),
                       .heading = option.get_group(),
                       .lastValue = option.results().back()});
  }
  return flags;
}

CommandHelp Flags::describe() const {
  CommandHelp command{.name = app_.get_name(),
                      .description = app_.get_description(),
                      .examples = app_.get_footer()};
  for (const CLI::Option* option : app_.get_options()) {
    OptionHelp described{.heading = option->get_group(), .help = option->get_description()};
    for (const std::string& name : option->get_snames()) described.flags.push_back("-" + name);
    for (const std::string& name : option->get_lnames()) described.flags.push_back("--" + name);
    if (option->get_items_expected_max() > 0) described.value = option->get_type_name();
    if (described.flags.empty()) described.value = option->get_name();
    command.options.push_back(std::move(described));
  }
  for (const std::unique_ptr<Flags>& subcommand : subcommands_)
    command.subcommands.push_back(subcommand->describe());
  return command;
}

}  // namespace bsp_to_glb::cli
