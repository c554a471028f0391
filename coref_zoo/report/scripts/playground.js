// The server's page.
import "./explorer.js";
import { counted } from "./dom.js";
import { keep, recall } from "./memory.js";
import { fetchView } from "./request.js";
import { answerAt, markedText } from "./resolved.js";
import { copy, fillClipboard, save } from "./take_away.js";

const byId = (id) => document.getElementById(id);
const say = (id, text) => (byId(id).textContent = text);
const main = document.querySelector("main");
const examples = Array.from(document.querySelectorAll("button[data-text]"));
const input = () => ({ text: byId("text").value, model: byId("model").value, start: document.body.dataset.start });

let shown = null; // the result on the page: its `input`, and the server's `view` of it
let pending = null; // the controller of the open request
let threshold = null; // the server's own holds until the slider is moved
let putAside = []; // the user's texts whose place an example took, the latest last
let isKept = true;

// A newer request takes the place of one that is still open.
async function ask() {
  pending?.abort();
  const [request, asked] = [new AbortController(), input()];
  setPending(request);
  say("error", "");
  const view = await fetchView(asked, request.signal).catch((error) => error);
  if (request !== pending) return;
  setPending(null);
  if (view instanceof Error) return say("error", view.message);
  showResult({ input: asked, view });
  keep("result", shown);
}

function setPending(request) {
  pending = request;
  say("waiting", request ? "Waiting for the model…" : "");
  byId("cancel").hidden = !request;
  main.ariaBusy = Boolean(request);
  showWhetherStale();
}

function showResult(result) {
  shown = result;
  byId("chains").innerHTML = result.view.chains; // the server has escaped it
  say("warning", result.view.warning);
  main.hidden = false;
  showResolved();
  showWhetherStale();
}

const leastProbability = () => threshold ?? shown.view.edit_threshold;
const answer = () => answerAt(shown.view.answer, leastProbability());

function showResolved() {
  const current = answer();
  byId("threshold").value = byId("least").value = leastProbability();
  byId("resolved").replaceChildren(markedText(current));
  say("edits", counted(current.edits.length, "edit"));
  say("taken", "");
}

function showWhetherStale() {
  const now = input();
  const reasons = { text: "is for another text", model: "is from another model", start: "is from before a restart" };
  const changed = shown && Object.keys(reasons).find((key) => shown.input[key] !== now[key]);
  const advice = pending ? "" : " Press “Find the chains” for a new one.";
  say("stale", changed ? `This result ${reasons[changed]}.${advice}` : "");
  main.classList.toggle("stale", Boolean(changed));
}

// The user's text comes before the result, if there is no room for both.
function keepDraft() {
  const draft = { ...input(), threshold, putAside };
  isKept = keep("draft", draft) || (keep("result", null) && keep("draft", draft));
}

function onChange() {
  byId("restore").hidden = !putAside.length;
  showWhetherStale();
  keepDraft();
}

function ownText() {
  const { text } = input();
  return text.trim() && !examples.some((example) => example.dataset.text === text) ? [text] : [];
}

function showExample({ dataset }) {
  const options = [...byId("model").selectedOptions, ...byId("model").options];
  options.find((option) => dataset.models.split(" ").includes(String(option.index))).selected = true;
  putAside.push(...ownText());
  byId("text").value = dataset.text;
  onChange();
  ask();
}

function restoreText() {
  putAside.unshift(...ownText());
  byId("text").value = putAside.pop();
  onChange();
  byId("text").focus();
}

function takeAway({ dataset }) {
  const isJson = dataset.what === "json";
  const text = isJson ? `${JSON.stringify(answer())}\n` : answer().resolved;
  if (dataset.how === "save") return save(text, isJson ? "answer.json" : "resolved.txt");
  copy(text).then(
    () => say("taken", isJson ? "The JSON is copied." : "The text is copied."),
    () => say("taken", "The browser does not let this page copy. Save the file instead."),
  );
}

function resume() {
  const [draft, result] = [recall("draft"), recall("result")];
  if (!draft) return;
  ({ threshold, putAside } = draft);
  byId("text").value = draft.text;
  for (const option of byId("model").options) option.selected ||= option.value === draft.model;
  if (result?.view.version === document.body.dataset.version) showResult(result);
  onChange();
}

document.forms[0].onsubmit = (event) => {
  event.preventDefault();
  ask();
};
byId("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("send").click();
};
byId("text").oninput = byId("model").onchange = onChange;
byId("cancel").onclick = () => {
  pending.abort();
  setPending(null);
  byId("send").focus();
};
byId("restore").onclick = restoreText;
byId("threshold").oninput = (event) => {
  threshold = Number(event.target.value);
  showResolved();
  keepDraft();
};
// A browser's own copy of a selection changes some characters, such as the no-break space.
document.oncopy = (event) => {
  const range = getSelection().isCollapsed ? null : getSelection().getRangeAt(0);
  if (range && byId("resolved").contains(range.commonAncestorContainer)) fillClipboard(event, String(range));
};
for (const example of examples) example.onclick = () => showExample(example);
for (const button of document.querySelectorAll("[data-how]")) button.onclick = () => takeAway(button);
addEventListener("beforeunload", (event) => {
  if (!isKept && (ownText().length || putAside.length)) event.preventDefault();
});
resume();
