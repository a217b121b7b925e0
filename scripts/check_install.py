"""Checks an installed or bundled Fourfold through its command line: check_install.py PROGRAM."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLE = Path(__file__).parents[1] / "resources" / "examples" / "breast_cancer.csv"


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        report, project = Path(folder, "report.pdf"), Path(folder, "study.fourfold")
        command = [Path(program).resolve(), "evaluate", EXAMPLE, "--outcome", "diagnosis", "--json"]
        command += ["--model", "logistic", "--model", "forest", "--report", report, "--save", project]
        printed = subprocess.run(command, stdout=subprocess.PIPE, check=True, cwd=folder).stdout
        areas = {
            key: result["measures"]["auc"]["value"] for key, result in json.loads(printed)["results"].items()
        }
        if len(areas) != 2 or min(areas.values()) < 0.95:
            sys.exit(f"The evaluation is wrong: {areas}")
        if not report.read_bytes().startswith(b"%PDF") or not project.exists():
            sys.exit("The report or the project was not written.")
        # Each format needs data files of its own, which a bundle can lack.
        counts = [command[0], "counts", "--tp", "9", "--fp", "2", "--fn", "1", "--tn", "8", "--overwrite"]
        for outputs in (
            "--report a.docx --predictions a.csv --images images --image-format svg",
            "--report a.xlsx --predictions b.xlsx --images images --image-format tiff",
        ):
            subprocess.run([*counts, *outputs.split()], stdout=subprocess.DEVNULL, check=True, cwd=folder)
    print(f"{program} works: AUC {areas}")


if __name__ == "__main__":
    main(sys.argv[1])
