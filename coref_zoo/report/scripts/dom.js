// Small helpers for all pages. Whatever comes from a text is set only as text.

export const number = (count) => count.toLocaleString("en");

export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

export function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export const hasModifier = (event) => event.altKey || event.ctrlKey || event.metaKey || event.isComposing;

// For a click that scrolls the page: the second half of a double click would land on something else.
export function ignoreSecondClick() {
  const listening = new AbortController();
  const ignore = (event) => {
    if (event.detail < 2) return listening.abort();
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ["mousedown", "click"]) {
    document.addEventListener(type, ignore, { capture: true, signal: listening.signal });
  }
}
