from w2v_ui import shell

shell.enter()
