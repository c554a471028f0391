// One listener serves every document on the page, however many fragments bring this script.
if (!globalThis.corefZooChains) {
  globalThis.corefZooChains = true;
  let shown = [];
  const show = (elements, name) =>
    elements.forEach((element) => {
      element.classList.add(name);
      shown.push(element);
    });
  document.addEventListener("pointerover", (event) => {
    shown.forEach((element) => element.classList.remove("cz-lit", "cz-twin"));
    shown = [];
    const mention = event.composedPath()[0].closest?.(".cz [data-chain]");
    if (!mention) return;
    const root = mention.closest(".cz");
    const side = mention.closest("[data-side]").dataset.side;
    const chain = root.querySelectorAll(`[data-side="${side}"] [data-chain="${mention.dataset.chain}"]`);
    show(chain, "cz-lit");
    // In a report, the other column shows where this chain's mentions went.
    const numbers = new Set(Array.from(chain, (element) => element.dataset.mention));
    const others = root.querySelectorAll(`[data-side]:not([data-side="${side}"]) [data-mention]`);
    show(Array.from(others).filter((element) => numbers.has(element.dataset.mention)), "cz-twin");
  });
}
