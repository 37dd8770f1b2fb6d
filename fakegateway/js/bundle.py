"""A plugin as it is shipped: a ToolZen folder or a PluginX script."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from fakegateway.core import files
from fakegateway.core.errors import PluginError
from fakegateway.toolzen.manifest import Manifest, read_manifest

_REQUIRE_MODEL = re.compile(r"^[ \t]*//[ \t]*@require[ \t]+([\w-]+[ \t,]+)*model\b(?![-./])", re.M)


@dataclass(frozen=True)
class ToolZenBundle:
    folder: Path
    manifest: Manifest


@dataclass(frozen=True)
class PluginXBundle:
    folder: Path
    entry: str
    source: str

    @property
    def requires_model(self) -> bool:
        return _REQUIRE_MODEL.search(self.source) is not None

    @property
    def as_function(self) -> str:
        """The script as an async function's body, with its line numbers unchanged."""
        return f"(async () => {{{self.source}\n}})"


Bundle = ToolZenBundle | PluginXBundle


def locate(path: str | os.PathLike[str], test_folder: Path) -> Path:
    """A relative path is tried beside the test first, and then in the working directory."""
    beside_test = test_folder / path
    return Path(path) if Path(path).exists() and not beside_test.exists() else beside_test


def read_bundle(path: str | os.PathLike[str]) -> Bundle:
    path = Path(path).resolve()
    if path.is_dir():
        if not (path / "manifest.json").exists():
            built = f" Did you mean {path / 'dist'}?" if (path / "dist").is_dir() else ""
            raise PluginError(f"{path} has no manifest.json, so it is not a ToolZen plugin.{built}")
        return ToolZenBundle(path, read_manifest(path))
    if path.name == "manifest.json":
        return read_bundle(path.parent)
    if not path.exists() or path.suffix not in (".js", ".mjs"):
        problem = "is not a plugin" if path.exists() else "does not exist"
        raise PluginError(f"{path} {problem}. Give a ToolZen folder or a PluginX .js script.")
    try:
        source = files.decode(files.read_bytes(path))
    except files.UnreadableError as error:
        raise PluginError(f"{error.place_in(path)}: {error}") from None
    if re.search(r"^export default\b", source, re.M) and (path.parent / "manifest.json").exists():
        raise PluginError(f"{path} is part of a ToolZen plugin. Give its folder, {path.parent}.")
    return PluginXBundle(path.parent, path.name, source)


def own_file(bundle: Bundle, relative: str) -> Path | None:
    """A file inside the plugin's folder. None for anything else, whatever links lead there."""
    try:
        path = (bundle.folder / relative.lstrip("/")).resolve()
        return path if path.is_relative_to(bundle.folder) and path.is_file() else None
    except (OSError, ValueError):
        return None
