# Shared by run, test and lint: go to the checkout, and offer `install_python EXTRAS`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

find_python() {
  for python in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$python"
      return
    fi
  done
  echo "Table Companion needs Python 3.11 or later." >&2
  return 1
}

# A virtualenv holds full paths. Copied, it would run the other checkout's code on the other's games.
is_stale() {
  [ -e .venv/bin/pip ] || return 1
  ! grep -qF "$(pwd -P)/.venv/" .venv/bin/pip || ! .venv/bin/python -c 'import pip' 2>/dev/null
}

# One short line for each step of pip's. Its errors do not pass through here.
show_progress() {
  while read -r step name _; do
    case $step in
      Collecting) echo "  Fetching ${name%%[^A-Za-z0-9_.-]*}" ;;
      Installing) [ "$name" != collected ] || echo "  Installing them all" ;;
    esac
  done
}

# Installs again only when pyproject.toml has changed, so that later starts need no network.
install_python() {
  local stamp=".venv/installed$1"
  if is_stale; then rm -rf .venv; fi
  if ! cmp -s pyproject.toml "$stamp"; then
    echo "Setting up .venv. This takes a minute or two, and only the first time or after an upgrade." >&2
    if [ ! -x .venv/bin/pip ]; then
      local python
      python=$(find_python)
      "$python" -m venv .venv
    fi
    .venv/bin/pip install --disable-pip-version-check --editable ".$1" | show_progress >&2
    cp pyproject.toml "$stamp"
  fi
  export PATH="$PWD/.venv/bin:$PATH"
}
