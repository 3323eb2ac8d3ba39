"""Makes JupyterLab open this folder's percent files as notebooks, starting with the first.

It applies to one launch, `jupyter lab --config notebooks/.lab/config.py`, and changes no setting.
"""

from pathlib import Path

here = Path(__file__).resolve().parent
c = get_config()  # noqa: F821
c.ServerApp.root_dir = str(here.parent)
c.LabApp.app_settings_dir = str(here)
c.LabApp.default_url = "/lab/tree/01_fuzzy_art.py"
