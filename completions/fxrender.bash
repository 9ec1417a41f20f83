# shellcheck shell=bash
_fxrender() {
  mapfile -t COMPREPLY < <(
    "${COMP_WORDS[0]}" complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null
    compgen -f -- "${COMP_WORDS[COMP_CWORD]}"
  )
}
complete -o filenames -F _fxrender fxrender
