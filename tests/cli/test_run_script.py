"""scripts/run, with a Python that makes a make-believe virtualenv, so that nothing is downloaded."""

import os
import shutil
import subprocess

from tests.serving import ROOT

PYTHON = """#!/bin/sh
[ "$1" = -m ] || exit 0
bin="$(pwd -P)/.venv/bin"
mkdir -p "$bin"
printf '#!/bin/sh\\n# %s\\n' "$bin/python" | tee "$bin/pip" > "$bin/python"
echo 'echo "Collecting flask>=3.1 (from table-companion)"' >> "$bin/pip"
printf '#!/bin/sh\\necho "%s from $PWD: $*"\\n' "$(basename "$PWD")" > "$bin/companion"
chmod +x "$bin"/*
"""


def test_it_sets_up_once_and_again_when_the_checkout_is_copied_or_its_python_goes(tmp_path):
    def run(checkout):
        command = [tmp_path / checkout / "scripts/run", "--https"]
        environment = {**os.environ, "PYTHON": str(tmp_path / "python")}
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.stdout == f"{checkout} from {tmp_path}: serve --https\n"
        return done.stderr

    (tmp_path / "python").write_text(PYTHON)
    (tmp_path / "python").chmod(0o755)
    shutil.copytree(ROOT / "scripts", tmp_path / "my cards/scripts", ignore=shutil.ignore_patterns("checks"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path / "my cards")
    assert run("my cards").endswith("\n  Fetching flask\n")
    assert run("my cards") == ""
    shutil.copytree(tmp_path / "my cards", tmp_path / "copy")
    assert "Setting up" in run("copy")
    (tmp_path / "copy/.venv/bin/python").unlink()
    assert "Setting up" in run("copy")
