#include "bsp_to_glb/cli/manual.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "bsp_to_glb/convert/build_info.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::cli {
namespace {

constexpr std::string_view kManPage = R"(.TH BSP\-TO\-GLB 1 "" "{version}" "User Commands"
.SH NAME
{program} \- {description}
.SH SYNOPSIS
.B {program}
[\fIOPTION\fR]... \fIMAP\fR
.br
.B {program}
[\fIOPTION\fR]... \fIMAP\fR... \fB\-\-out\-dir\fR \fIDIR\fR
{subcommandUsages}.SH OPTIONS
{options}{subcommands}.SH "EXIT STATUS"
0 on success. Otherwise 1, with a message on standard error.
.SH ENVIRONMENT
.TP
.B NO_COLOR
If it is set, messages are not coloured.
.SH EXAMPLES
.nf
{examples}.fi)";

// Where the function offers nothing, `-o default` has bash offer file names.
constexpr std::string_view kBashScript = R"sh(_bsp_to_glb() {{
  local current=$2 previous=$3 words=
  COMPREPLY=()
  if [[ $previous == = ]]; then previous=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
  local first=
  if ((COMP_CWORD > 1)); then first=${{COMP_WORDS[1]}}; fi
  case $first in
{subcommands}  *)
    if ((COMP_CWORD == 1)) && [[ $current ]] && ! compgen -f -- "$current" >/dev/null; then
      words='{names}'
    fi
{cases}    ;;
  esac
  while read -r; do COMPREPLY+=("$REPLY"); done < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _bsp_to_glb {program})sh";

constexpr std::string_view kZshScript = R"sh(#compdef {program}
local first=
((CURRENT > 2)) && first=$words[2]
case $first in
{subcommands}*)
  _arguments{specs} \
    '1:map:{{_alternative commands:command:\({names}\) files:map:_files}}' \
    '*:map:_files'
  ;;
esac)sh";

constexpr std::string_view kZshSubcommand = R"sh({})
  shift words
  ((CURRENT--))
  _arguments{}
  ;;
)sh";

enum class ValueKind { None, Path, Choice, Other };

ValueKind kindOf(const OptionHelp& option) {
  if (option.value.empty()) return ValueKind::None;
  // Files are offered for a DIR too: an archive may stand for a game's folder.
  if (option.value == "FILE" || option.value == "DIR") return ValueKind::Path;
  return option.value.find('|') == std::string::npos ? ValueKind::Other : ValueKind::Choice;
}

std::string choicesOf(const OptionHelp& option) {
  std::string choices = option.value;
  std::replace(choices.begin(), choices.end(), '|', ' ');
  return choices;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) text.append(text.empty() ? "" : separator).append(part);
  return text;
}

/// Puts a backslash before each of the `special` characters.
std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) result += '\\';
    result += c;
  }
  return result;
}

/// Starts with a mark of no width, or a full stop or an apostrophe would start a request.
std::string roff(std::string_view text) {
  std::string result = "\\&";
  for (const char c : text) {
    if (c == '-' || c == '\\') result += '\\';
    result += c == '\\' ? 'e' : c;
  }
  return result;
}

std::string manOptions(const CommandHelp& command) {
  std::string text;
  std::string_view heading = command.options.front().heading;
  for (const OptionHelp& option : command.options) {
    if (option.heading != heading) text += fmt::format(".SS {}\n", roff(option.heading));
    heading = option.heading;
    const bool hasBoth = !option.flags.empty() && !option.value.empty();
    text += fmt::format(".TP\n\\fB{}\\fR{}\\fI{}\\fR\n{}\n", roff(joined(option.flags, ", ")),
                        hasBoth ? " " : "", roff(option.value), roff(option.help));
  }
  return text;
}

std::string manExamples(std::string_view examples) {
  std::string text;
  for (const std::string_view line : split(examples.substr(examples.find('\n') + 1), '\n')) {
    text += roff(trim(line)) + '\n';
  }
  return text;
}

std::string bashCases(const CommandHelp& command) {
  std::string cases;
  std::vector<std::string> flags;
  for (const OptionHelp& option : command.options) {
    flags.insert(flags.end(), option.flags.begin(), option.flags.end());
    const ValueKind kind = kindOf(option);
    if (option.flags.empty() || kind == ValueKind::None) continue;
    std::string action = kind == ValueKind::Other ? "compopt +o default 2>/dev/null" : "";
    if (kind == ValueKind::Choice) action = fmt::format("words='{}'", choicesOf(option));
    cases += fmt::format("      {}) {} ;;\n", joined(option.flags, " | "), action);
  }
  return fmt::format(
      "    case $previous in\n{}      *) if [[ $current == -* ]]; then words='{}'; fi ;;\n"
      "    esac\n",
      cases, joined(flags, " "));
}

std::string zshAction(const OptionHelp& option) {
  const ValueKind kind = kindOf(option);
  if (kind == ValueKind::None) return "";
  if (kind == ValueKind::Choice) return fmt::format(":choice:({})", choicesOf(option));
  return fmt::format(":{}:{}", escaped(option.value, ":"),
                     kind == ValueKind::Other ? " " : "_files");
}

std::string zshSpecs(const CommandHelp& command) {
  std::string specs;
  for (const OptionHelp& option : command.options) {
    for (const std::string& flag : option.flags) {
      const bool takesEquals = flag.starts_with("--") && !option.value.empty();
      const std::string spec = fmt::format("*{}{}[{}]{}", flag, takesEquals ? "=" : "",
                                           escaped(option.help, "\\[]:"), zshAction(option));
      specs += fmt::format(" \\\n    \"{}\"", escaped(spec, "\\\"$`"));
    }
    if (option.flags.empty() && option.value == "FILE") specs += " \\\n    '*:file:_files'";
  }
  return specs;
}

std::string fishString(std::string_view text) {
  return fmt::format("'{}'", escaped(text, "\\'"));
}

std::string fishOptions(const CommandHelp& command, std::string_view program,
                        std::string_view condition) {
  std::string lines;
  for (const OptionHelp& option : command.options) {
    if (option.flags.empty()) continue;
    lines += fmt::format("complete -c {} -n {}", program, fishString(condition));
    for (const std::string& flag : option.flags) {
      lines += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
    }
    const ValueKind kind = kindOf(option);
    if (kind == ValueKind::Path) lines += " -r";
    if (kind == ValueKind::Other) lines += " -x";
    if (kind == ValueKind::Choice) lines += " -x -a " + fishString(choicesOf(option));
    lines += fmt::format(" -d {}\n", fishString(option.help));
  }
  return lines;
}

std::string subcommandNames(const CommandHelp& program, std::string_view separator) {
  std::vector<std::string> names;
  names.reserve(program.subcommands.size());
  for (const CommandHelp& subcommand : program.subcommands) names.push_back(subcommand.name);
  return joined(names, separator);
}

std::string manPage(const CommandHelp& program) {
  using fmt::arg;
  const std::string name = escaped(program.name, "-");
  std::string usages;
  std::string sections;
  for (const CommandHelp& subcommand : program.subcommands) {
    usages += fmt::format(".br\n.B {} {}\n[\\fIOPTION\\fR]...", name, roff(subcommand.name));
    for (const OptionHelp& option : subcommand.options) {
      if (option.flags.empty()) usages += fmt::format(" \\fI{}\\fR", roff(option.value));
    }
    usages += '\n';
    sections += fmt::format(".SH \"{}\"\n{}\n{}", roff(subcommand.name),
                            roff(subcommand.description), manOptions(subcommand));
  }
  return fmt::format(kManPage, arg("program", name),
                     arg("version", roff(convert::nameAndVersion())),
                     arg("description", roff(program.description)), arg("subcommandUsages", usages),
                     arg("options", manOptions(program)), arg("subcommands", sections),
                     arg("examples", manExamples(program.examples)));
}

std::string bashScript(const CommandHelp& program) {
  using fmt::arg;
  std::string branches;
  for (const CommandHelp& subcommand : program.subcommands)
    branches += fmt::format("  {})\n{}    ;;\n", subcommand.name, bashCases(subcommand));
  return fmt::format(kBashScript, arg("program", program.name),
                     arg("names", subcommandNames(program, " ")), arg("cases", bashCases(program)),
                     arg("subcommands", branches));
}

std::string zshScript(const CommandHelp& program) {
  using fmt::arg;
  std::string branches;
  for (const CommandHelp& subcommand : program.subcommands)
    branches += fmt::format(kZshSubcommand, subcommand.name, zshSpecs(subcommand));
  return fmt::format(kZshScript, arg("program", program.name),
                     arg("names", subcommandNames(program, "\\ ")), arg("specs", zshSpecs(program)),
                     arg("subcommands", branches));
}

std::string fishScript(const CommandHelp& program) {
  const std::string seen = "__fish_seen_subcommand_from ";
  std::string script =
      fishOptions(program, program.name, "not " + seen + subcommandNames(program, " "));
  for (const CommandHelp& subcommand : program.subcommands) {
    script += fmt::format("complete -c {} -n __fish_is_first_arg -a {} -d {}\n", program.name,
                          subcommand.name, fishString(subcommand.description));
    script += fishOptions(subcommand, program.name, seen + subcommand.name);
  }
  return script;
}

}  // namespace

std::string manual(ManualFormat format, const CommandHelp& program) {
  switch (format) {
    case ManualFormat::Man:
      return manPage(program);
    case ManualFormat::Bash:
      return bashScript(program);
    case ManualFormat::Zsh:
      return zshScript(program);
    case ManualFormat::Fish:
      return fishScript(program);
  }
  return {};
}

}  // namespace bsp_to_glb::cli
