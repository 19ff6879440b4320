"""What the container image and the systemd unit run, as far as it can be run without either."""

import json
import os
import re
import subprocess
import sys

from companion.cli.serve import USUAL_PORT, command
from tests.serving import ROOT, Server
from tests.web.test_settings import VARIABLES

DEPLOY = {path.name: path.read_text("utf-8") for path in (ROOT / "deploy").iterdir() if path.name != ".env"}
DOCKERFILE = DEPLOY["Dockerfile"]


def test_the_health_check_passes_until_the_database_is_lost(tmp_path):
    script = json.loads(re.search(r"^ +CMD (.*)", DOCKERFILE, re.MULTILINE)[1])[-1]
    with Server(tmp_path / "data") as server:
        check = [sys.executable, "-c", script.replace(str(USUAL_PORT), str(server.port))]
        assert subprocess.run(check).returncode == 0
        os.truncate(tmp_path / "data/companion.sqlite3", 0)
        assert subprocess.run(check).returncode == 1


def test_what_the_image_copies_is_enough_to_build_from_and_holds_no_games(tmp_path):
    lines = re.findall(r"^COPY (?!--)(.*) \S+$", DOCKERFILE, re.MULTILINE)
    copied = [name for line in lines for name in line.split()]
    assert copied == re.findall(r"^!(.*)", DEPLOY["Dockerfile.dockerignore"], re.MULTILINE)
    assert "instance" not in copied
    subprocess.run(["cp", "-R", *copied, tmp_path], cwd=ROOT, check=True)
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=tmp_path, check=True)


def test_the_files_name_only_real_settings_options_and_the_usual_port():
    assert set(re.findall(r"COMPANION_[A-Z_]+", "".join(DEPLOY.values()))) <= set(VARIABLES)
    in_image = json.loads(re.search(r"^CMD (.*)", DOCKERFILE, re.MULTILINE)[1])
    in_unit = re.search(r"^ExecStart=(.*)", DEPLOY["table-companion.service"], re.MULTILINE)[1].split()
    for _program, name, *options in (in_image, in_unit):
        assert (name, command.make_context(name, options).params["port"]) == ("serve", USUAL_PORT)
    assert f"APP_PORT:{USUAL_PORT}" in DEPLOY["Caddyfile"]
