import { find, findAll, on } from "./dom";

/** The unanswered guesses whose question is in view. */
const asking = new Set<Element>();
const settled = new WeakSet<Element>();

/** While a question is in view and unanswered, veil whatever could give its answer away. */
export function watchGuesses(): void {
  for (const guess of findAll(".guess")) {
    const notice = (entries: IntersectionObserverEntry[]) => {
      if (entries.at(-1)?.isIntersecting && !settled.has(guess)) asking.add(guess);
      else asking.delete(guess);
      veil();
    };
    const rootMargin = `-${coveredAbove(guess)}px 0px 0px`;
    new IntersectionObserver(notice, { rootMargin }).observe(find(".question", guess));
  }

  on("click", ".guess :is(button, summary)", settleAround);
  // Whoever reaches for what is veiled has chosen not to guess.
  on("click", ".veiled", settleAround);
  on("focusin", ".veiled", settleAround);
}

/** How much of the window the bar covers as a guess goes by: none, if the bar comes after it. */
function coveredAbove(guess: Element): number {
  const bar = find(".bar");
  return bar.compareDocumentPosition(guess) & Node.DOCUMENT_POSITION_FOLLOWING
    ? bar.offsetHeight
    : 0;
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
  find(".bar").classList.toggle("discreet", asking.size > 0);
}

/** What follows a guess, to the end of its chapter; or of the next, if it closes its own. */
function spoilersOf(guess: Element): Element[] {
  const blocks: Element[] = findAll(".chapter > :not(h2)");
  const later = blocks.slice(blocks.indexOf(guess) + 1);
  const chapter = later[0]?.parentElement;
  return later.filter((block) => block.parentElement === chapter && !block.matches(".guess"));
}
