"""What a visitor has chosen and made, and the link that says so."""
