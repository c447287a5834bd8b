"""All that only makes training quick. A reader who wants the algorithm can skip this folder."""
