import subprocess

import pytest

from companion.web.presentation.assets import STATIC, version
from tests.serving import ROOT

ESBUILD = ROOT / "scripts/checks/node_modules/.bin/esbuild"


def reprinted(folder, into):
    """Every file as a real parser reads it, without its layout and comments."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    flags = ["--minify-whitespace", "--legal-comments=none", "--log-level=error", f"--outdir={into}"]
    subprocess.run([ESBUILD, *files, *flags], check=True)
    return {path.relative_to(into): path.read_text("utf-8") for path in into.rglob("*") if path.is_file()}


def test_minifying_a_script_changes_nothing_but_its_layout(outsider, tmp_path):
    for path in (STATIC / "js").rglob("*.js"):
        served = tmp_path / "served" / path.relative_to(STATIC)
        served.parent.mkdir(parents=True, exist_ok=True)
        served.write_bytes(outsider.get(f"/static/{version()}/{path.relative_to(STATIC).as_posix()}").data)
    assert reprinted(tmp_path / "served", tmp_path / "a") == reprinted(STATIC / "js", tmp_path / "b") != {}


@pytest.mark.parametrize("path", ["js/table/table.js", "css/table/frame.css"])
def test_scripts_and_styles_are_sent_without_their_comments(outsider, path):
    assert b"/*" in (STATIC / path).read_bytes()
    assert b"/*" not in outsider.get(f"/static/{version()}/{path}").data
