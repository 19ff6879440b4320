"""The engine's files: the vendored runtime, and a bundle of our Python, templates and languages."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib.metadata import distribution
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from babel.messages.mofile import write_mo
from flask import current_app, url_for

from companion.store.database import limits
from companion.web.presentation.assets import STATIC, version
from companion.web.presentation.language import LANGUAGES, catalogue
from companion.web.settings import ROOT

RUNTIME = STATIC / "vendor/pyodide"
_PACKAGES = ("companion.rules", "companion.bots", "companion.practice")
_LIBRARIES = ("jinja2", "markupsafe")
_COMPILED = (".pyc", ".so", ".pyd", ".c", ".pyi")


@cache
def runtime_version() -> str:
    return (RUNTIME / "VERSION").read_text("ascii").strip()


@cache
def bundle() -> tuple[str, bytes]:
    """Its version, which follows from what it holds, and the zip file."""
    digest, packed = sha256(), BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in sorted(_contents()):
            digest.update(name.encode() + content)
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return digest.hexdigest()[:10], packed.getvalue()


def listing() -> dict[str, Any]:
    """What a phone fetches. `size` is a file's once unpacked, and `download` what all weigh on the way."""
    code_version, code = bundle()
    packed = sorted(RUNTIME.glob("*.gz"))
    files = [
        {
            "url": url_for("engine.runtime", wanted=runtime_version(), name=path.stem),
            "size": _unpacked_size(path),
            "cache": "engine-runtime",
        }
        for path in packed
    ]
    files.append(
        {"url": url_for("engine.code", wanted=code_version), "size": len(code), "cache": "engine-code"}
    )
    return {"files": files, "download": len(code) + sum(path.stat().st_size for path in packed)}


@cache
def _unpacked_size(path: Path) -> int:
    """Reads the unpacked size from the last bytes of a gzip file."""
    return int.from_bytes(path.read_bytes()[-4:], "little")


def _contents() -> Iterator[tuple[str, bytes]]:
    for path in _folder("companion").glob("*.py"):
        yield f"companion/{path.name}", path.read_bytes()
    for package in (*_PACKAGES, *_LIBRARIES):
        yield from _files(_folder(package), package.replace(".", "/"))
    yield from _files(ROOT / "templates", "templates")
    for library in _LIBRARIES:
        for file in distribution(library).files or ():
            if file.name.startswith("LICENSE"):
                yield f"{library}/{file.name}", file.read_binary()
    for language in LANGUAGES:
        if len(messages := catalogue(language)):
            write_mo(compiled := BytesIO(), messages)
            yield f"translations/{language}.mo", compiled.getvalue()
    routes = defaultdict(list)
    for rule in current_app.url_map.iter_rules():
        routes[rule.endpoint].append(rule.rule)
    site = {"version": version(), "routes": routes, "name_length": limits.NAME_LENGTH}
    yield "site.json", json.dumps(site, sort_keys=True).encode()


def _folder(package: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent


def _files(folder: Path, name: str) -> Iterator[tuple[str, bytes]]:
    for path in folder.rglob("*"):
        if path.is_file() and path.suffix not in _COMPILED and path.parent.name != "__pycache__":
            yield f"{name}/{path.relative_to(folder).as_posix()}", path.read_bytes()
