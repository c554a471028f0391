// The list of entities beside their texts. Whatever comes from a text is set only as text.
const STRIP_STEPS = 1000; // an entity's places run from 0 to this, through its document
const STRIP_BARS = 100;
const ROWS_AT_ONCE = 100;
const COLOURS = 10;

const number = (count) => count.toLocaleString("en");
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/’/g, "'").toLowerCase();

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// A bar for each hundredth of the document that mentions the entity. More mentions, a taller bar.
function strip(entity) {
  const counts = new Array(STRIP_BARS).fill(0);
  for (const place of entity.places) counts[Math.floor((place * STRIP_BARS) / STRIP_STEPS)] += 1;
  const most = Math.max(...counts);
  const bars = counts.map((count, x) => (count ? `M${x} 1h1v${-0.2 - (0.8 * count) / most}h-1z` : ""));
  const holder = document.createElement("div");
  holder.innerHTML = `<svg class="cz-strip cz-${entity.chain % COLOURS}" viewBox="0 0 ${STRIP_BARS} 1"
    preserveAspectRatio="none" shape-rendering="crispEdges" aria-hidden="true"><path d="${bars.join("")}"/></svg>`;
  return holder.firstChild;
}

function entitiesOf(section) {
  const source = section.querySelector("h2").textContent;
  return JSON.parse(section.querySelector("script").textContent).map((row) => (
    { aliases: [], traits: [], ...row, label: row.name ?? row.opening ?? "", section, source }
  ));
}

// Each word must be part of a name, or start a trait.
function matches(entity, words) {
  entity.names ??= folded([entity.label, ...entity.aliases].join(" "));
  const isTrait = (word) => word.length > 3 && entity.traits.some((trait) => trait.startsWith(word));
  return words.every((word) => entity.names.includes(word) || isTrait(word));
}

customElements.define("cz-explorer", class extends HTMLElement {
  connectedCallback() {
    this.sections = Array.from(this.querySelectorAll("section"));
    this.entities = this.sections.flatMap(entitiesOf).sort((a, b) => b.count - a.count);
    this.picker = this.querySelector("select");
    this.search = this.querySelector("input");
    this.list = this.querySelector(".cz-list");
    this.stepper = this.querySelector(".cz-stepper");
    this.track = this.querySelector(".cz-track");
    this.marked = [];

    this.picker.hidden = this.sections.length < 2;
    this.sections.forEach((section, index) => {
      this.picker.append(new Option(section.querySelector("h2").textContent, index));
    });
    this.picker.onchange = () => {
      this.choose(null);
      this.filter();
      this.sections[this.picker.value]?.scrollIntoView();
    };
    this.search.oninput = () => this.filter();
    this.list.onscroll = () => {
      if (this.list.scrollTop + 2 * this.list.clientHeight > this.list.scrollHeight) this.addRows();
    };
    this.track.onclick = (event) => this.jump(event.clientX);
    for (const button of this.stepper.querySelectorAll("[data-step]")) {
      button.onclick = () => this.show(this.current + Number(button.dataset.step));
    }
    this.querySelector(".cz-close").onclick = () => this.letGo();
    this.querySelector(".cz-texts").onclick = (event) => this.chooseMention(event.target);
    this.keyListener = (event) => this.onKey(event) && event.preventDefault();
    document.addEventListener("keydown", this.keyListener);
    this.filter();
  }

  disconnectedCallback() {
    document.removeEventListener("keydown", this.keyListener);
  }

  filter() {
    const words = folded(this.search.value).split(/\s+/).filter(Boolean);
    const section = this.sections[this.picker.value];
    const all = this.entities.filter((entity) => !section || entity.section === section);
    this.found = words.length ? all.filter((entity) => matches(entity, words)) : all;
    const total = `${number(all.length)} ${all.length === 1 ? "entity" : "entities"}`;
    this.querySelector(".cz-found").textContent = words.length ? `${number(this.found.length)} of ${total}` : total;
    this.list.replaceChildren();
    this.list.scrollTop = 0;
    this.addRows();
    if (this.found.length) this.list.firstChild.tabIndex = 0;
  }

  addRows() {
    const start = this.list.children.length;
    this.list.append(...this.found.slice(start, start + ROWS_AT_ONCE).map((entity) => this.row(entity)));
  }

  row(entity) {
    const row = element("button", `cz-${entity.chain % COLOURS}`);
    row.append(
      element("bdi", entity.name ? "cz-name" : "cz-name cz-unnamed", entity.label),
      element("span", "cz-count", number(entity.count)),
    );
    const notes = {
      "cz-aliases": entity.aliases.length ? `also ${entity.aliases.join(", ")}` : "",
      "cz-traits": entity.traits.join(" · "),
      "cz-source": this.picker.hidden || this.picker.value ? "" : `in ${entity.source}`,
    };
    for (const [kind, text] of Object.entries(notes)) {
      if (text) row.append(element("span", `${kind} hint`, text));
    }
    row.append(strip(entity));
    row.tabIndex = -1; // the list is one stop of the Tab key: the row that had the focus last
    row.onfocus = () => {
      this.list.querySelector("[tabindex='0']").tabIndex = -1;
      row.tabIndex = 0;
    };
    row.ariaPressed = entity === this.chosen;
    row.onclick = () => {
      if (entity === this.chosen) return this.show(this.current + 1);
      this.choose(entity);
      this.show(0);
    };
    entity.row = row;
    return row;
  }

  choose(entity) {
    for (const mention of this.marked) mention.classList.remove("cz-chosen", "cz-current");
    this.chosen?.section.classList.remove("cz-choosing");
    this.chosen?.row?.setAttribute("aria-pressed", false);
    this.chosen = entity;
    this.stepper.hidden = !entity;
    this.marked = entity ? Array.from(entity.section.querySelectorAll(`[data-chain="${entity.chain}"]`)) : [];
    if (!entity) return;
    for (const mention of this.marked) mention.classList.add("cz-chosen");
    this.mentions = this.marked.filter((mention) => !mention.classList.contains("cz-rest"));
    this.current = 0;
    entity.section.classList.add("cz-choosing");
    entity.row?.setAttribute("aria-pressed", true);
    this.stepper.querySelector("bdi").textContent = entity.label;
    this.track.replaceChildren(strip(entity));
  }

  chooseMention(target) {
    const mention = target.closest("[data-chain]");
    if (!mention || !getSelection().isCollapsed) return;
    const section = mention.closest("section");
    this.choose(this.entities.find((e) => e.section === section && e.chain === Number(mention.dataset.chain)));
    const upToHere = this.marked.slice(0, this.marked.indexOf(mention) + 1);
    this.show(upToHere.filter((part) => !part.classList.contains("cz-rest")).length - 1);
  }

  // Past either end, it comes round to the other.
  show(index) {
    const count = this.mentions.length;
    this.mentions[this.current].classList.remove("cz-current");
    this.current = (index + count) % count;
    const mention = this.mentions[this.current];
    mention.classList.add("cz-current");
    this.stepper.querySelector(".cz-where span").textContent = `${number(this.current + 1)} of ${number(count)}`;
    this.track.style.setProperty("--place", `${(100 * this.chosen.places[this.current]) / STRIP_STEPS}%`);
    const { top, bottom } = mention.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight - this.stepper.offsetHeight) mention.scrollIntoView({ block: "center" });
  }

  jump(x) {
    const { left, width } = this.track.getBoundingClientRect();
    const distances = this.chosen.places.map((place) => Math.abs(place - (STRIP_STEPS * (x - left)) / width));
    this.show(distances.indexOf(distances.reduce((a, b) => Math.min(a, b))));
  }

  letGo() {
    const { row } = this.chosen;
    this.choose(null);
    (row?.isConnected ? row : this.list.querySelector("[tabindex='0']") ?? this.search).focus();
  }

  // Returns whether the key was ours.
  onKey({ key, target, shiftKey, altKey, ctrlKey, metaKey, isComposing }) {
    if (altKey || ctrlKey || metaKey || isComposing) return false;
    if (target === this.search && (key === "ArrowDown" || key === "Enter")) {
      this.list.firstChild?.focus();
      if (key === "Enter") this.list.firstChild?.click();
    } else if (target.matches("input, select, textarea")) {
      return false;
    } else if (key === "/") {
      this.search.focus();
      this.search.select();
    } else if (target.parentNode === this.list && key === "ArrowDown") {
      if (!target.nextSibling) this.addRows();
      target.nextSibling?.focus();
    } else if (target.parentNode === this.list && key === "ArrowUp") {
      (target.previousSibling ?? this.search).focus();
    } else if (this.chosen && (key === "ArrowLeft" || key === "ArrowRight")) {
      const stride = shiftKey ? Math.ceil(this.mentions.length / 10) : 1;
      this.show(this.current + (key === "ArrowLeft" ? -stride : stride));
    } else if (this.chosen && key === "Escape") {
      this.letGo();
    } else {
      return false;
    }
    return true;
  }
});
