"""Word2Vec Playground. Start it with `streamlit run app.py`; each page is a script in pages/."""

import streamlit as st

if __name__ == "__main__":  # Streamlit runs this file to draw a page,
    from w2v_ui import shell

    shell.enter()
else:  # and imports it once, to start the server.
    from w2v_ui.classroom import doors
    from w2v_ui.server import asgi, network

    network.stay_offline()
    app = st.App(
        __file__, routes=doors.routes(), lifespan=asgi.lifespan, middleware=asgi.MIDDLEWARE
    )
