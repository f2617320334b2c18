# shellcheck shell=bash disable=SC2034
# What the checks that build a clone share. Source it, from bash.
source "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/../setup.sh"

# The first argument names a folder to work in and keep, so that a second run builds only what changed.
case ${1:-} in
  -*) sed -n '2,/^[^#]/s/^# \?//p' "$0" && exit ;;
  "") work=$(mktemp -d) && trap 'rm -rf "$work"' EXIT ;;
  *) mkdir -p "$1" && work=$(realpath "$1") ;;
esac

corpus=${BSP_TO_GLB_CORPUS:-$root/../shared/corpus}
real_maps=()
if [[ -f $corpus/source/maps/dm_hangar.bsp.bz2 ]]; then
  real_maps=("$(realpath "$corpus/source/maps/dm_hangar.bsp.bz2")")
else
  echo "SKIPPED: a real map, since $corpus has none; only the demo map is converted" >&2
fi

# clone FOLDER: the checkout's commit, without its uncommitted changes.
clone() {
  [[ -d $1 ]] || git clone --quiet "file://$root" "$1"
  git -C "$1" fetch --quiet "file://$root" HEAD
  git -C "$1" checkout --quiet --detach FETCH_HEAD
}
