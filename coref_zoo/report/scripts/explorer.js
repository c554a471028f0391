// The list of entities beside their texts. With the attribute `addressed`, the reader's place is in
// the page's address. A place has a `document`, an `entity`, and its `mention` or its `quotation`.
import { indexFrom, readPlace, writePlace } from "./address.js";
import { placesOf, readChains } from "./entities.js";
import { EntityList, strip } from "./entity_list.js";
import { Stepper } from "./stepper.js";

const STOPS = {
  mention: { attribute: "data-chain", places: "places" },
  quotation: { attribute: "data-speaker", places: "spoken" },
};

class Explorer extends HTMLElement {
  connectedCallback() {
    this.sections = Array.from(this.querySelectorAll("section"));
    this.chains = readChains(this, this.sections);
    this.list = new EntityList(this.querySelector("nav"), this.sections.length, (entity) => {
      if (entity === this.chosen) this.stepper.step(1);
      else this.jump(this.placeOf(entity, "mention", 0));
    });
    this.stepper = new Stepper(this.querySelector(".cz-stepper"), {
      onShow: () => this.track.style.setProperty("--place", `${100 * this.places[this.stepper.current]}%`),
      onStep: () => this.remember(this.placeOf(this.chosen, this.kind, this.stepper.current), false),
      onClose: () => this.letGo(),
    });

    this.menu = this.querySelector("select");
    this.menu.hidden = this.sections.length < 2;
    this.sections.forEach((section, n) => this.menu.add(new Option(section.querySelector("h2").textContent, n + 1)));
    this.menu.onchange = () => this.jump({ document: this.menu.value });
    this.track = this.querySelector(".cz-track");
    this.track.onclick = (event) => this.jumpAlongTrack(event.clientX);
    this.toggle = this.querySelector(".cz-quotations");
    this.toggle.onclick = () =>
      this.jump(this.placeOf(this.chosen, this.kind === "mention" ? "quotation" : "mention", 0));
    this.querySelector(".cz-texts").onclick = (event) => this.jumpToClicked(event.target);

    this.listening = new AbortController();
    const listen = (type, listener) => addEventListener(type, listener, { signal: this.listening.signal });
    listen("keydown", (event) => this.list.onKey(event));
    for (const type of ["keydown", "keyup"]) listen(type, (event) => this.stepper.onKey(event));
    this.isAddressed = this.hasAttribute("addressed");
    if (this.isAddressed) listen("popstate", () => this.go(readPlace()));
    this.go(this.isAddressed ? readPlace() : {});
  }

  disconnectedCallback() {
    this.listening.abort();
  }

  // An entity goes by its first document and its number there.
  placeOf(entity, kind, index, document = this.menu.value) {
    const [first] = entity.parts;
    return { document, entity: `${first.index + 1}.${first.chain}`, [kind]: index + 1 };
  }

  remember(place, isJump) {
    if (this.isAddressed) writePlace(place, isJump);
  }

  jump(place) {
    this.remember(place, true);
    this.go(place);
  }

  // All that is chosen follows from the place, so the menu, the list and the text always agree.
  go(place) {
    const section = this.sections[place.document - 1] ?? null;
    this.menu.value = section ? Number(place.document) : "";
    if (section !== this.listed) {
      this.listed = section;
      const chains = section ? this.chains[place.document - 1] : this.chains.flat();
      const entities = new Set(chains.map((chain) => this.entityOf(chain)));
      this.list.fill(Array.from(entities), Boolean(section) || this.menu.hidden);
    }
    const [index, number] = (place.entity ?? "").split(".");
    const chain = this.chainAt(index - 1, number);
    const entity = chain && this.entityOf(chain);
    const kind = place.quotation && entity?.quotations ? "quotation" : "mention";
    this.choose(entity, kind, indexFrom(place[kind]));
    if (!entity) section?.scrollIntoView();
  }

  chainAt(index, number) {
    return this.chains[index]?.find((chain) => chain.chain === Number(number));
  }

  entityOf(chain) {
    return this.listed ? chain.alone : chain.joined;
  }

  choose(entity, kind, index) {
    for (const chain of this.chosen?.parts ?? []) chain.section.classList.remove("cz-choosing");
    Object.assign(this, { chosen: entity, kind });
    this.list.press(entity);
    if (!entity) return this.stepper.clear();
    for (const chain of entity.parts) chain.section.classList.add("cz-choosing");
    this.places = placesOf(entity, STOPS[kind].places, this.sections.length);
    this.track.replaceChildren(strip(entity, this.places));
    this.toggle.hidden = !entity.quotations;
    this.toggle.ariaPressed = kind === "quotation";
    const marked = elementsOf(entity, kind);
    this.stepper.start(entity.label, marked, marked.filter(isFirstPiece), index);
  }

  jumpToClicked(target) {
    const clicked = target.closest("[data-chain], [data-speaker]");
    if (!clicked || !getSelection().isCollapsed) return;
    const kind = clicked.dataset.speaker ? "quotation" : "mention";
    const index = this.sections.indexOf(clicked.closest("section"));
    const entity = this.entityOf(this.chainAt(index, clicked.getAttribute(STOPS[kind].attribute)));
    const marked = elementsOf(entity, kind);
    const upToHere = marked.slice(0, marked.indexOf(clicked) + 1).filter(isFirstPiece);
    this.jump(this.placeOf(entity, kind, upToHere.length - 1, this.listed && index + 1));
  }

  jumpAlongTrack(x) {
    const { left, width } = this.track.getBoundingClientRect();
    const distances = this.places.map((place) => Math.abs(place - (x - left) / width));
    this.jump(this.placeOf(this.chosen, this.kind, distances.indexOf(distances.reduce((a, b) => Math.min(a, b)))));
  }

  letGo() {
    const entity = this.chosen;
    this.remember({ document: this.menu.value }, true);
    this.choose(null);
    this.list.focus(entity);
  }
}

// In the order of the text, though one document may have several of the entity's chains.
function elementsOf(entity, kind) {
  const selectorOf = ({ chain }) => `[${STOPS[kind].attribute}="${chain}"]`;
  const bySection = Array.from(Map.groupBy(entity.parts, (chain) => chain.section));
  return bySection.flatMap(([section, chains]) => Array.from(section.querySelectorAll(chains.map(selectorOf).join())));
}

const isFirstPiece = (piece) => !piece.classList.contains("cz-rest");

customElements.define("cz-explorer", Explorer);
