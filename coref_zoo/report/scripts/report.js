// The error report: each count leads to its mentions in the texts.
import { indexFrom, readPlace, writePlace } from "./address.js";
import { ignoreSecondClick } from "./dom.js";
import { Stepper } from "./stepper.js";

const sections = Array.from(document.querySelectorAll("details"));
const counts = Array.from(document.querySelectorAll("button[data-count]"));
let chosenCount = null;

const stepper = new Stepper(document.querySelector(".cz-stepper"), {
  onShow(mention) {
    const section = mention.closest("details");
    section.open = true;
    document.querySelector(".cz-about").textContent = `${section.querySelector("b").textContent}: ${mention.title}`;
  },
  onStep: () => writePlace(placeOf(chosenCount, stepper.current), false),
  onClose() {
    const count = chosenCount;
    writePlace({}, true);
    follow(null);
    count.focus();
  },
});

function placeOf(count, index) {
  return { document: sections.indexOf(count.closest("details")) + 1, count: count.dataset.count, mention: index + 1 };
}

// A count in a document's heading is that document's. The tables' are of them all.
function countOf(name, section = null) {
  return counts.find((count) => count.dataset.count === name && count.closest("details") === section);
}

function mentionsOf(count) {
  const marked = (count.closest("details") ?? document).querySelectorAll(`[data-counts~="${count.dataset.count}"]`);
  const firsts = new Map();
  for (const piece of marked) {
    const key = identity(piece);
    if (!firsts.has(key)) firsts.set(key, piece);
  }
  return { marked: Array.from(marked), stops: Array.from(firsts.values()) };
}

const identity = (piece) => `${sections.indexOf(piece.closest("details"))} ${piece.dataset.mention}`;

function follow(count, index = 0) {
  chosenCount?.setAttribute("aria-pressed", false);
  chosenCount = count;
  if (!count) return stepper.clear();
  count.setAttribute("aria-pressed", true);
  const { marked, stops } = mentionsOf(count);
  stepper.start(count.dataset.label, marked, stops, index);
}

function jump(count, index) {
  writePlace(placeOf(count, index), true);
  follow(count, index);
}

function goToAddress() {
  const place = readPlace();
  follow(countOf(place.count, sections[place.document - 1]), indexFrom(place.mention));
}

document.onclick = (event) => {
  const count = event.target.closest("button[data-count]");
  const mention = event.target.closest("[data-chain]");
  if (count) {
    jump(count, 0);
    ignoreSecondClick();
  } else if (mention?.dataset.counts && getSelection().isCollapsed) {
    // A touch screen has no tooltips, so the bar says what a mention counts as.
    const names = mention.dataset.counts.split(" ");
    const own = names.includes(chosenCount?.dataset.count) && mention.classList.contains("cz-chosen");
    const kind = own ? chosenCount : countOf(names[0]);
    jump(kind, mentionsOf(kind).stops.map(identity).indexOf(identity(mention)));
  }
};
document.onkeydown = document.onkeyup = (event) => stepper.onKey(event);
addEventListener("popstate", goToAddress);
goToAddress();
