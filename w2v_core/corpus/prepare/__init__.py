"""Real text to token ids: words, sentences, filters and phrases."""
