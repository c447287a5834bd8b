"""The Themes view: the map, the list, one theme opened, and what is handed over."""
