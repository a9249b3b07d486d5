import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

from tests.db.old_files import unpack

ROOT = Path(__file__).parents[1]
FOLDERS = ("cli", "core", "db", "gui", "resources")


def test_the_wheel_holds_every_module_and_resource_and_works_outside_the_checkout(tmp_path):
    source = tmp_path / "source"
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__", "*.ts"))
    wanted = {f"hualun/{path.relative_to(source).as_posix()}" for path in source.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)

    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if name.startswith("hualun/")} == wanted
        wheel.extractall(tmp_path / "installed")
    unpack("project", tmp_path / "installed" / "old")
    use = (
        "import hualun.db as db;"
        " print(db.__file__, db.Project.create('p', starter=True).stats()['entries'],"
        " db.Project('old').counts.words)"
    )
    used = subprocess.run(
        [sys.executable, "-c", use], cwd=tmp_path / "installed", check=True, capture_output=True, text=True
    )
    assert used.stdout.split() == [str(tmp_path / "installed" / "hualun" / "db" / "__init__.py"), "839", "18"]
