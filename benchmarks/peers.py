"""Installs the peers from their registries into a scratch folder. We do not depend on them."""

import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

SCRATCH = Path(tempfile.gettempdir(), "fakegateway-peers")

AIMOCK = "@copilotkit/aimock@1.44.0"
PYTHON_PEERS = ("aimock-pytest==0.7.0", "hypothesis-jsonschema==0.23.3", "pydantic-ai-slim==2.82.0")


@cache
def aimock_cli() -> Path:
    cli = SCRATCH / "node_modules/@copilotkit/aimock/dist/cli.js"
    if not cli.exists():
        npm = shutil.which("npm") or "npm"
        subprocess.run([npm, "install", "--silent", "--prefix", str(SCRATCH), AIMOCK], check=True)
    return cli


@cache
def python_folder() -> Path:
    """To go at the end of the import path, so that it shadows nothing of ours."""
    folder = SCRATCH / "python"
    if not folder.exists():
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", str(folder)]
        subprocess.run([*pip, *PYTHON_PEERS], check=True, stderr=subprocess.DEVNULL)
    return folder
