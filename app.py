"""Word2Vec Playground. Start it with `streamlit run app.py`; each page is a script in pages/."""

from w2v_ui import shell

shell.enter()
