// Streamlit adds a history entry whenever the link changes, so Back would have to wade through
// every slider move. Only a change of page deserves an entry.
history.pushState = (state, unused, url) => {
  const samePage = new URL(url, location.href).pathname === location.pathname;
  History.prototype[samePage ? "replaceState" : "pushState"].call(history, state, unused, url);
};
