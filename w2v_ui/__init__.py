"""What the pages share, and the `w2v` command."""
