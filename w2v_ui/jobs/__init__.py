"""Long work: who does it, in what order, and in how much memory."""
