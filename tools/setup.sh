# shellcheck shell=bash
# What the scripts in tools/ share: installing packages and building. Source it, from bash.

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")

# Debian's names. "package:command" is not installed if the command is there already, whoever
# supplied it: Debian's npm, for one, cannot be installed beside NodeSource's nodejs.
build_packages=(
  g++:c++ cmake:cmake ninja-build:ninja nodejs:node npm:npm
  libbz2-dev libcli11-dev libdeflate-dev libfmt-dev libglm-dev liblzma-dev libssl-dev libstb-dev
  libjpeg-dev libmeshoptimizer-dev libtinygltf-dev libvorbis-dev libwebp-dev libzstd-dev
  nlohmann-json3-dev
)
test_packages=(
  catch2 ccache:ccache clang-format:clang-format clang-tidy:clang-tidy
  chromium:chromium blender:blender
  fish:fish git:git groff-base:groff parallel sox:sox zsh:zsh
  flake8:flake8 mypy:mypy shellcheck:shellcheck
  python3 python3-jsonschema python3-numpy python3-pil
)

has_command() { command -v "$1" >/dev/null; }
has_apt() { has_command apt-get && has_command dpkg-query; }

die() {
  echo "error: $*" >&2
  exit 1
}

# Without dpkg there is no asking about libraries; CMake finds out.
is_present() {
  case $1 in
    chromium:*)
      [[ -n ${CHROMIUM:-} ]] || has_command chromium || has_command chromium-browser ||
        has_command google-chrome
      ;;
    *:*) has_command "${1#*:}" ;;
    *) ! has_apt || [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]] ;;
  esac
}

package_name() {
  if [[ $1 == chromium:* ]] && grep -qsx ID=ubuntu /etc/os-release; then
    echo chromium-browser
  else
    echo "${1%%:*}"
  fi
}

install_packages() {
  local entry missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
  for entry in "$@"; do
    is_present "$entry" || missing+=("$(package_name "$entry")")
  done
  ((${#missing[@]} > 0)) || return 0
  has_apt || die "install your system's equivalents of these Debian packages: ${*%%:*}"
  if ((EUID != 0)); then
    has_command sudo || die "as root, run: apt-get install ${missing[*]}"
    as_root=(sudo "${as_root[@]}")
  fi
  echo "Installing ${missing[*]}" >&2
  # One unreachable source fails the update, although the others may have all that is needed.
  "${as_root[@]}" apt-get update -q || true
  "${as_root[@]}" apt-get install -qy --no-install-recommends -o DPkg::Lock::Timeout=300 \
    "${missing[@]}"
}

# The player is bundled with these, and the tests and the linters need them.
install_node_packages() {
  if [[ $root/tools/package-lock.json -nt $root/tools/node_modules/.package-lock.json ]]; then
    (cd "$root/tools" && npm ci --no-audit --no-fund)
  fi
}

# One job for each processor, as far as memory allows: a compiler takes up to 1.5 GiB.
parallel_jobs() {
  local jobs kib limit
  jobs=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
  if kib=$(awk '/^MemAvailable:/ { print $2 }' /proc/meminfo 2>/dev/null) && [[ -n $kib ]]; then
    # A container's limit does not show in /proc/meminfo.
    limit=$(cat /sys/fs/cgroup/memory.max 2>/dev/null || true)
    if [[ $limit =~ ^[0-9]+$ ]] && ((limit / 1024 < kib)); then kib=$((limit / 1024)); fi
    if ((kib / 1572864 < jobs)); then jobs=$((kib / 1572864)); fi
  fi
  echo $((jobs > 0 ? jobs : 1))
}

# apt gets sources and lists of its own in the current folder, so fetching a source package needs no
# root and leaves the system's as they are.
private_apt() {
  apt-get -q -o "Dir::Etc::SourceList=$PWD/sources.list" -o "Dir::Etc::SourceParts=$PWD/parts" \
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o "APT::Sandbox::User=$(id -un)" "$@"
}

prepare_private_apt() {
  mkdir -p lists/partial parts
  # shellcheck disable=SC2016 # apt expands these
  apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' |
    grep -E '/(debian|ubuntu|ubuntu-ports)/ [a-z]+ (main|universe)$' | sort -u |
    sed 's/^/deb-src /' >sources.list
  private_apt update || true
}

# Unpacks the source package of the installed libmeshoptimizer-dev into the current folder.
fetch_meshoptimizer_source() {
  prepare_private_apt
  private_apt source --download-only \
    "meshoptimizer=$(dpkg-query -W -f '${source:Version}' libmeshoptimizer-dev)" &&
    tar -xf meshoptimizer_*.orig.tar.* --strip-components=1
}

# Debian ships meshoptimizer only as a shared library, and the release binary is static.
# tools/cmake/packages.cmake looks for the result.
build_static_meshoptimizer() {
  local cache=${XDG_CACHE_HOME:-$HOME/.cache}/bsp-to-glb scratch
  has_apt && [[ ! -f $cache/libmeshoptimizer.a ]] || return 0
  scratch=$(mktemp -d)
  (
    cd "$scratch" && fetch_meshoptimizer_source &&
      c++ -O2 -DNDEBUG -fPIC -ffp-contract=off -ffunction-sections -c src/*.cpp &&
      ar rcsD libmeshoptimizer.a ./*.o && mkdir -p "$cache" && mv libmeshoptimizer.a "$cache/"
  ) >&2 || echo "warning: could not build a static meshoptimizer" >&2
  rm -rf "$scratch"
}

# configure PRESET [CMAKE_OPTION...]
configure() {
  [[ $1 != release ]] || build_static_meshoptimizer
  cmake -S "$root" --preset "$@" && return
  has_apt || echo "The build needs the equivalents of Debian's: ${build_packages[*]%%:*}" >&2
  return 1
}

# build PRESET [CMAKE_OPTION...]
build() {
  cmake --build "$root/build/$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(parallel_jobs)}" "${@:2}"
}
