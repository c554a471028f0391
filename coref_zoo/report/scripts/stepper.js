// Marks some mentions, and steps through them with the bar under the text.
import { hasModifier, number } from "./dom.js";

const SETTLING_FRAMES = 8;

export class Stepper {
  marked = [];
  stops = [];
  current = 0;

  // `onStep` hears of the user's own steps, and `onShow` of every mention that is shown.
  constructor(bar, { onShow, onStep, onClose }) {
    Object.assign(this, { bar, onShow, onStep, onClose });
    for (const button of bar.querySelectorAll("[data-step]")) {
      button.onclick = () => this.step(Number(button.dataset.step));
    }
    bar.querySelector(".cz-close").onclick = onClose;
  }

  // A mention that is cut in several elements has them all in `marked`, and its first in `stops`.
  start(label, marked, stops, index) {
    this.clear();
    Object.assign(this, { marked, stops });
    for (const mention of marked) mention.classList.add("cz-chosen");
    this.bar.querySelector("bdi").textContent = label;
    this.bar.hidden = false;
    this.show(index);
  }

  clear() {
    for (const mention of this.marked) mention.classList.remove("cz-chosen", "cz-current");
    Object.assign(this, { marked: [], stops: [], current: 0 });
    this.bar.hidden = true;
  }

  step(by, isRepeat = false) {
    this.show(this.current + by);
    if (!isRepeat) this.onStep();
  }

  // Past either end, it comes round to the other.
  show(index) {
    const count = this.stops.length;
    this.stops[this.current].classList.remove("cz-current");
    this.current = ((index % count) + count) % count;
    const mention = this.stops[this.current];
    mention.classList.add("cz-current");
    this.bar.querySelector(".cz-where span").textContent = `${number(this.current + 1)} of ${number(count)}`;
    this.onShow(mention);
    this.reveal(mention, SETTLING_FRAMES);
  }

  // Blocks get their true height only as they come into view, which can push the mention out again.
  reveal(mention, frames) {
    if (mention !== this.stops[this.current]) return;
    const { top, bottom } = mention.getBoundingClientRect();
    const highest = parseFloat(getComputedStyle(mention).scrollMarginTop);
    if (top < highest || bottom > innerHeight - this.bar.offsetHeight) {
      mention.scrollIntoView({ block: bottom - top > innerHeight / 2 ? "start" : "center" });
    }
    if (frames) requestAnimationFrame(() => this.reveal(mention, frames - 1));
  }

  // Takes both "keydown" and "keyup": a key that is held counts as one step, once it is let go.
  onKey(event) {
    if (this.bar.hidden || hasModifier(event) || event.target.matches("input, select, textarea")) return;
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (direction && event.type === "keyup") {
      this.onStep();
    } else if (direction) {
      event.preventDefault();
      this.step(direction * (event.shiftKey ? Math.ceil(this.stops.length / 10) : 1), event.repeat);
    } else if (event.key === "Escape" && event.type === "keydown") {
      this.onClose();
    }
  }
}
