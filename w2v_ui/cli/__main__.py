import sys

from w2v_ui.cli import main

if __name__ == "__main__":
    sys.exit(main())
