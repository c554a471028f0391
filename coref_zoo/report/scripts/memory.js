// What the server's page keeps over a reload. It stays in this tab, and goes when the tab is closed.
const keyOf = (name) => `coref_zoo ${location.pathname} ${name}`;

export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(name)));
  } catch {
    return null; // the user has blocked all storage
  }
}

// Returns whether there was room: a browser has a few megabytes.
export function keep(name, value) {
  try {
    sessionStorage.removeItem(keyOf(name));
    sessionStorage.setItem(keyOf(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
