"""The tools of the Explore page, one module a tab."""
