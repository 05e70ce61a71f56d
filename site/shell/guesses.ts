import { findAll, on } from "./dom";

/** The unanswered guesses whose question is in view. */
const asking = new Set<Element>();
const settled = new WeakSet<Element>();

/** While a question is in view and unanswered, veil whatever could give its answer away. */
export function watchGuesses(): void {
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      const guess = target.parentElement ?? target;
      if (isIntersecting && !settled.has(guess)) asking.add(guess);
      else asking.delete(guess);
    }
    veil();
  });
  for (const question of findAll(".guess > .question")) observer.observe(question);

  on("click", ".guess :is(button, summary)", settleAround);
  // Whoever reaches for what is veiled has chosen not to guess.
  on("click", ".veiled", settleAround);
  on("focusin", ".veiled", settleAround);
}

function settleAround(touched: Element): void {
  for (const guess of asking) {
    if (!guess.contains(touched) && !spoilersOf(guess).includes(touched)) continue;
    settled.add(guess);
    asking.delete(guess);
  }
  veil();
}

function veil(): void {
  const spoilers = [...asking].flatMap(spoilersOf);
  for (const element of findAll(".veiled")) element.classList.remove("veiled");
  for (const element of spoilers) element.classList.add("veiled");
  document.querySelector(".bar")?.classList.toggle("discreet", asking.size > 0);
}

/** What follows a guess, to the end of its chapter; or of the next, if it closes its own. */
function spoilersOf(guess: Element): Element[] {
  const blocks: Element[] = findAll(".chapter > :not(h2)");
  const later = blocks.slice(blocks.indexOf(guess) + 1);
  const chapter = later[0]?.parentElement;
  return later.filter((block) => block.parentElement === chapter && !block.matches(".guess"));
}
