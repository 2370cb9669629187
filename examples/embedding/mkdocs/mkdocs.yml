site_name: Scheduling notes
site_url: !ENV [SITE_URL, "https://example.org/notes/"]
hooks: [schedscope.py]
markdown_extensions: [pymdownx.superfences]
nav:
  - Cordons: index.md
  - Requests: requests.md
theme:
  name: material
  font: false
  features: [navigation.instant, navigation.footer, content.code.copy]
  palette:
    - scheme: default
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - scheme: slate
      toggle: {icon: material/weather-sunny, name: Switch to light mode}
