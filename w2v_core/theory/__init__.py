"""What the objective asks for, and one update taken apart."""
