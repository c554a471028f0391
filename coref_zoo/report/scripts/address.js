// The reader's place is kept in the address, so that Back, a reload and a link all lead to it.

export const readPlace = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

// A jump makes a new entry in the history. A step changes the present one.
export function writePlace(place, isJump) {
  const hash = String(new URLSearchParams(Object.entries(place).filter(([, value]) => value)));
  if (hash === location.hash.slice(1)) return;
  history[isJump ? "pushState" : "replaceState"](null, "", `#${hash}`);
  history.scrollRestoration = hash ? "manual" : "auto";
}

// Addresses count from 1, and people edit them.
export const indexFrom = (text) => Math.max(parseInt(text) - 1 || 0, 0);
