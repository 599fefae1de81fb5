# Functions for the scripts in this folder.

step() {
    printf '\n== %s\n' "$*"
    "$@"
}

install_packages() {
    local sudo=
    [ "$(id -u)" = 0 ] || sudo=sudo
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}
