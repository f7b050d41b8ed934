"""The Streamlit entry, for `streamlit run app.py`. `goldsmith serve` starts the same pages without it."""

from goldsmith.pages.shell.navigation import main

main()
