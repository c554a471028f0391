// The resolved text at any threshold. The server sends every edit, and they never overlap.
import { element } from "./dom.js";

// Stretches of the text as they were, with the edits between them. `chars` counts code points.
function piecesOf(answer) {
  const characters = Array.from(answer.text);
  const between = (start, stop) => characters.slice(start, stop).join("");
  const pieces = [];
  let position = 0;
  for (const edit of answer.edits) {
    pieces.push({ text: between(position, edit.chars[0]) }, { ...edit, old: between(...edit.chars) });
    position = edit.chars[1];
  }
  return [...pieces, { text: between(position) }];
}

// What POST /predict answers with this `edit_threshold`.
export function answerAt(answer, threshold) {
  const kept = { ...answer, edits: answer.edits.filter((edit) => edit.probability >= threshold) };
  return { ...kept, resolved: piecesOf(kept).map((piece) => piece.text).join("") };
}

export function markedText(answer) {
  const fragment = new DocumentFragment();
  for (const { text, old, probability } of piecesOf(answer)) {
    if (old === undefined) {
      fragment.append(text);
    } else {
      const title = `In place of “${old}”, with probability ${probability}`;
      fragment.append(Object.assign(element("mark", "", text), { title }));
    }
  }
  return fragment;
}
