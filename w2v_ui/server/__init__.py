"""What concerns the whole server, and no one visitor."""
