// The server's page. Addresses are relative, so that it works under a proxy's prefix.
const byId = (id) => document.getElementById(id);
const main = document.querySelector("main");
let shown = null; // the text and model of the result on the page
let threshold; // the server's own, until the slider is moved
let pending = null;

async function fetchView({ text, model }, signal) {
  const body = JSON.stringify({ text, edit_threshold: threshold });
  const response = await fetch(`view?${new URLSearchParams({ model })}`, {
    method: "POST", headers: { "Content-Type": "application/json" }, body, signal,
  }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const view = await response.json().catch(() => null); // a proxy's errors are not JSON
  if (!response.ok || !view) throw new Error(view?.error ?? `The server answered with status ${response.status}.`);
  return view;
}

// A newer request takes the place of one that is still open.
async function ask(input) {
  pending?.abort();
  const request = (pending = new AbortController());
  request.input = input;
  byId("error").textContent = "";
  byId("waiting").textContent = "Waiting for the model…";
  main.ariaBusy = true;
  const view = await fetchView(input, request.signal).catch((error) => error);
  if (request !== pending) return;
  pending = null;
  byId("waiting").textContent = "";
  main.ariaBusy = false;
  if (view instanceof Error) {
    byId("error").textContent = view.message;
    main.hidden = true;
    return;
  }
  if (input !== shown) byId("chains").innerHTML = view.chains; // the server has escaped both
  byId("resolved").innerHTML = view.resolved;
  byId("edits").textContent = view.edits === 1 ? "1 edit" : `${view.edits} edits`;
  byId("threshold").value = byId("least").value = view.edit_threshold;
  byId("error").textContent = view.warning;
  main.hidden = false;
  shown = input;
}

document.forms[0].onsubmit = (event) => {
  event.preventDefault();
  ask({ text: byId("text").value, model: byId("model").value });
};
byId("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("send").click();
};
byId("threshold").oninput = (event) => {
  byId("least").value = event.target.value;
};
byId("threshold").onchange = (event) => {
  threshold = Number(event.target.value);
  ask(pending?.input ?? shown);
};
for (const example of document.querySelectorAll("button[data-text]")) {
  example.onclick = () => {
    const options = [...byId("model").selectedOptions, ...byId("model").options];
    const fitting = options.find((option) => [example.dataset.language, "xx"].includes(option.dataset.language));
    fitting.selected = true;
    byId("text").value = example.dataset.text;
    byId("send").click();
  };
}
