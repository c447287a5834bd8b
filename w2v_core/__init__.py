"""Train word2vec and look at what it learned."""
