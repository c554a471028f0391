// Copies and saves a text, character for character.

// Browsers give `navigator.clipboard` only to localhost and HTTPS, and a server may be on neither.
export async function copy(text) {
  if (navigator.clipboard) return await navigator.clipboard.writeText(text);
  const fill = (event) => fillClipboard(event, text);
  addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", fill);
  if (!isCopied) throw new Error("The browser refused to copy.");
}

export function fillClipboard(event, text) {
  event.clipboardData.setData("text/plain", text);
  event.preventDefault();
}

export function save(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
