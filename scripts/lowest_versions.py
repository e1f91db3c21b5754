"""Print, as constraints for pip, the lowest declared version of each package that golfsolve runs on."""

import re
import tomllib
from pathlib import Path

DEVELOPERS_EXTRAS = ("test", "dev")

if __name__ == "__main__":
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    extras = [
        wanted for name, wanted in project["optional-dependencies"].items() if name not in DEVELOPERS_EXTRAS
    ]
    for requirements in (project["dependencies"], *extras):
        for name, version in re.findall(r"([\w-]+)>=([\d.]+)", " ".join(requirements)):
            print(f"{name}=={version}")
