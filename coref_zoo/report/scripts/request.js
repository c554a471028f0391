// Asks the server. The address is relative, so that the page works under a proxy's prefix.
const TRY_AGAIN = "Check that the server is running, and try again.";
const ADVICE = {
  404: "Reload the page to get the server's list of models. Your text stays.",
  408: "Try again.",
  413: "Send the text in parts, or use coref-zoo annotate, or start the server with a larger --max-body.",
  500: "Try again, or with a shorter text.",
};

// Each error's message names the cause, and says what to do.
export async function fetchView({ text, model }, signal) {
  const response = await fetch(`view?${new URLSearchParams({ model })}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ text }),
    signal,
  }).catch(() => {
    throw new Error(`The server cannot be reached. ${TRY_AGAIN}`);
  });
  const view = await response.json().catch(() => null); // a proxy's errors are not JSON
  if (response.ok && view?.answer) return view;
  const cause = view?.error ?? `The server answered with status ${response.status}.`;
  const advice = ADVICE[response.status] ?? (view?.error ? "" : TRY_AGAIN);
  throw new Error(`${cause.replace(/\.?$/, ".")} ${advice}`.trim());
}
