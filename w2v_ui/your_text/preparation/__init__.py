"""How a text is read and prepared for training, step by step."""
