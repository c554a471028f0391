// The list of entities, with its search box.
import { counted, element, hasModifier, ignoreSecondClick, number } from "./dom.js";
import { colourOf, placesOf, search } from "./entities.js";

const STRIP_BARS = 100;
const ROWS_AT_ONCE = 100;
const SOURCES_NAMED = 5;

// A bar for each hundredth of the text that has one of the places. More of them, a taller bar.
export function strip(entity, places) {
  const counts = new Array(STRIP_BARS).fill(0);
  for (const place of places) counts[Math.floor(place * STRIP_BARS)] += 1;
  const most = Math.max(...counts);
  const bars = counts.map((count, x) => (count ? `M${x} 1h1v${-0.2 - (0.8 * count) / most}h-1z` : ""));
  const holder = document.createElement("div");
  holder.innerHTML = `<svg class="cz-strip ${colourOf(entity)}" viewBox="0 0 ${STRIP_BARS} 1" aria-hidden="true"
    preserveAspectRatio="none" shape-rendering="crispEdges"><path d="${bars.join("")}"/></svg>`;
  return holder.firstChild;
}

export class EntityList {
  constructor(panel, documents, onChoose) {
    Object.assign(this, { panel, documents, onChoose });
    this.box = panel.querySelector("input");
    this.rows = panel.querySelector(".cz-list");
    this.box.oninput = () => this.filter();
    this.rows.onscroll = () => {
      if (this.rows.scrollTop + 2 * this.rows.clientHeight > this.rows.scrollHeight) this.addRows();
    };
  }

  fill(entities, isOneDocument) {
    Object.assign(this, { entities, isOneDocument });
    this.filter();
  }

  filter() {
    this.found = search(this.entities, this.box.value);
    const share = this.box.value.trim() ? `${number(this.found.length)} of ` : "";
    this.panel.querySelector(".cz-found").textContent = share + counted(this.entities.length, "entity", "entities");
    this.rows.replaceChildren();
    this.rows.scrollTop = 0;
    this.addRows();
    if (this.found.length) this.rows.firstChild.tabIndex = 0;
  }

  addRows() {
    const start = this.rows.children.length;
    this.rows.append(...this.found.slice(start, start + ROWS_AT_ONCE).map((entity) => this.newRow(entity)));
  }

  newRow(entity) {
    const row = element("button", colourOf(entity));
    row.append(
      element("bdi", entity.name ? "cz-name" : "cz-name cz-unnamed", entity.label),
      element("span", "cz-count", number(entity.count)),
    );
    const notes = {
      "cz-aliases": entity.aliases.length ? `also ${entity.aliases.join(", ")}` : "",
      "cz-traits": entity.traits.join(" · "),
      "cz-speaks": entity.quotations ? counted(entity.quotations, "quotation") : "",
      "cz-source": this.sourcesOf(entity),
    };
    for (const [kind, text] of Object.entries(notes)) {
      if (text) row.append(element("span", `${kind} hint`, text));
    }
    row.append(strip(entity, placesOf(entity, "places", this.documents)));
    row.tabIndex = -1; // the list is one stop of the Tab key: the row that had the focus last
    row.onfocus = () => {
      this.rows.querySelector("[tabindex='0']").tabIndex = -1;
      row.tabIndex = 0;
    };
    row.ariaPressed = entity === this.chosen;
    row.onclick = () => {
      this.onChoose(entity);
      ignoreSecondClick();
    };
    return row;
  }

  sourcesOf(entity) {
    const sources = new Map(entity.parts[0].joined.parts.map((chain) => [chain.index, chain.source]));
    const ids = Array.from(sources.values()).slice(0, SOURCES_NAMED).join(", ") +
      (sources.size > SOURCES_NAMED ? ", …" : "");
    if (this.isOneDocument) return sources.size > 1 ? `also in ${counted(sources.size - 1, "other document")}` : "";
    return sources.size > 1 ? `in ${number(sources.size)} documents: ${ids}` : `in ${ids}`;
  }

  rowOf(entity) {
    return this.rows.children[this.found.indexOf(entity)];
  }

  press(entity) {
    this.rowOf(this.chosen)?.setAttribute("aria-pressed", false);
    this.rowOf(entity)?.setAttribute("aria-pressed", true);
    this.chosen = entity;
  }

  focus(entity) {
    (this.rowOf(entity) ?? this.rows.querySelector("[tabindex='0']") ?? this.box).focus();
  }

  onKey(event) {
    const { key, target } = event;
    if (hasModifier(event)) return;
    if (target === this.box && (key === "ArrowDown" || key === "Enter")) {
      this.rows.firstChild?.focus();
      if (key === "Enter") this.rows.firstChild?.click();
    } else if (key === "/" && !target.matches("input, select, textarea")) {
      this.box.focus();
      this.box.select();
    } else if (target.parentNode === this.rows && key === "ArrowDown") {
      if (!target.nextSibling) this.addRows();
      target.nextSibling?.focus();
    } else if (target.parentNode === this.rows && key === "ArrowUp") {
      (target.previousSibling ?? this.box).focus();
    } else {
      return;
    }
    event.preventDefault();
  }
}
