import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

project = "Scheduling notes"
html_title = project
extensions = ["schedscope"]
html_theme = "furo"
html_static_path = ["_static"]
