#!/usr/bin/env bash
# Installs the build folder $1 under a prefix of its own, and uses it from there.
set -euo pipefail
prefix=$(mktemp -d --suffix ' prefix')
trap 'rm -rf "$prefix"' EXIT
sample=$(realpath "$(dirname "$0")/../../resources/sample/fictional.yaml")
cmake --install "$1" --prefix "$prefix" >/dev/null
cd "$prefix"
export PATH=$prefix/bin:$PATH KERNELSCOPE_LIBRARY=$prefix/library

fail() {
    echo "$*" >&2
    exit 1
}

kernelscope-cli import "$sample"
kernelscope-cli chart overview --output chart.svg
grep -q '<svg' chart.svg || fail "The helper drew no chart"

[[ $(env -u DISPLAY -u WAYLAND_DISPLAY -u QT_QPA_PLATFORM kernelscope 2>&1) == *'no display'* ]] ||
    fail "The window doesn't say that it lacks a display"

# Each command of the tutorial prints the lines that stand under it.
commands=0
while IFS= read -r line; do
    if [[ $line == '$ '* ]]; then
        said=$(cd share/doc/kernelscope && KERNELSCOPE_LIBRARY=$prefix/tutorial bash -c "${line#$ }" 2>&1) ||
            [[ $said == Regressed* ]] || fail "The tutorial's '$line' failed: $said"
        commands=$((commands + 1))
    elif [[ $line != '```'* && $said != *"$line"* ]]; then
        fail "The tutorial says '$line', but the command printed: $said"
    fi
done < <(sed -n '/^```console/,/^```$/p' share/doc/kernelscope/docs/tutorial.md)
((commands > 0)) || fail "The tutorial has no commands"

# Whatever --help offers is in the manual page.
documented() {
    local page word
    page=$(zcat "share/man/man1/$1.1.gz" | sed 's/\\-/-/g; s/\\f.//g')
    for word in "${@:2}" $("$@" --help | grep -oE -- '--[a-z][a-z0-9-]+'); do
        grep -qFw -- "$word" <<<"$page" || fail "The page of $1 lacks $word"
    done
}
for program in bin/*; do
    documented "${program#bin/}"
done

source share/bash-completion/completions/kernelscope-cli
compopt() { COMPREPLY+=('(files)'); }
offered() {
    COMP_WORDS=(kernelscope-cli "$@") COMP_CWORD=$#
    _kernelscope_cli kernelscope-cli "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}
expect() {
    [[ $(offered "${@:2}") == "$1" ]] || fail "After '${*:2}' came '$(offered "${@:2}")', not '$1'"
}
expect 'import imports' imp
expect 'import imports' --library note imp
expect 'edit export' --json note e
expect '--kind' note add 1234abcd --k
expect 'reproduced regression' note add --kind re
expect 'score' --library = x compare --by = s
expect '(files)' import ''
expect '(files)' runs --output ''
expect '' runs import ''

commands=$(kernelscope-cli --help | sed -n '/^Subcommands:/I,/^$/s/^  \([a-z-]*\) .*/\1/p' | xargs)
expect "$commands" ''
for command in $commands; do
    documented kernelscope-cli "$command"
done
