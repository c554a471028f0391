// The entities of a page, and the search in them. An entity's `parts` are its chains.
export const STRIP_STEPS = 1000; // a chain's places run from 0 to this, through its document
const COLOURS = 10; // as in chains.css

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/’/g, "'").toLowerCase();
const wordsOf = (text) => text.match(/[\p{L}\p{N}]+/gu) ?? [];
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const dataIn = (holder) => JSON.parse(holder.querySelector(":scope > script").textContent);

// For each document, its chains. Each knows the entity that it is alone, and that it is a part of.
export function readChains(root, sections) {
  const chains = sections.map((section, index) => {
    const source = section.querySelector("h2").textContent;
    return dataIn(section).map((row) => ({ aliases: [], traits: [], spoken: [], ...row, section, index, source }));
  });
  for (const chain of chains.flat()) chain.alone = chain.joined = entityOf(chain, [chain]);
  for (const row of dataIn(root)) {
    const parts = row.parts.map(({ document, cluster }) => chains[document][cluster]);
    const entity = entityOf({ aliases: [], traits: [], ...row }, parts);
    for (const chain of parts) chain.joined = entity;
    parts.slice(1).forEach(repaint);
  }
  return chains;
}

// A joined entity has the colour of its first chain in every document.
export const colourOf = (entity) => `cz-${entity.parts[0].joined.parts[0].chain % COLOURS}`;

function repaint({ section, chain, joined }) {
  for (const mark of section.querySelectorAll(`[data-chain="${chain}"], [data-speaker="${chain}"]`)) {
    mark.classList.replace(`cz-${chain % COLOURS}`, colourOf(joined));
  }
}

function entityOf({ name, opening, aliases, traits }, parts) {
  const count = sum(parts.map((chain) => chain.count));
  const quotations = sum(parts.map((chain) => chain.spoken.length));
  return { label: name ?? opening ?? "", name, aliases, traits, parts, count, quotations };
}

// Where its mentions ("places") or its quotations ("spoken") are, from 0 to 1. An entity of several
// documents is placed among all the page's.
export function placesOf(entity, key, documents) {
  const isJoined = entity.parts.length > 1;
  const share = (chain, place) => isJoined ? (chain.index + place / STRIP_STEPS) / documents : place / STRIP_STEPS;
  return entity.parts.flatMap((chain) => chain[key].map((place) => share(chain, place))).sort((a, b) => a - b);
}

// The best matches first, and then by count.
export function search(entities, query) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  const ranked = entities.map((entity) => ({ entity, rank: words.length ? rankOf(entity, words) : 1 }));
  const found = ranked.filter(({ rank }) => rank).sort((a, b) => b.rank - a.rank || b.entity.count - a.entity.count);
  return found.map(({ entity }) => entity);
}

// Each word must be part of a name, or start a trait. Otherwise the rank is 0.
function rankOf(entity, words) {
  const names = (entity.folded ??= [entity.label, ...entity.aliases].map(folded));
  const ofNames = words.filter((word) => !(word.length > 3 && entity.traits.some((trait) => trait.startsWith(word))));
  if (!ofNames.every((word) => names.some((name) => name.includes(word)))) return 0;
  const parts = entity.name ? names.flatMap(wordsOf) : [];
  const asked = ofNames.flatMap(wordsOf);
  if (names.includes(ofNames.join(" "))) return entity.name ? 5 : 3;
  if (asked.every((word) => parts.includes(word))) return 4;
  return asked.every((word) => parts.some((part) => part.startsWith(word))) ? 2 : 1;
}
