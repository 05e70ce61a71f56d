import { find, findAll, on } from "./dom";

/** A guess is `asking` while it is in view and unanswered, and guess.css then hides its answer. */
export function watchGuesses(): void {
  const mark = (entries: IntersectionObserverEntry[]) => {
    for (const { target, isIntersecting } of entries) {
      target.closest(".guess")?.classList.toggle("asking", isIntersecting);
    }
  };
  const rootMargin = `-${document.querySelector(".top")?.clientHeight ?? 0}px 0px 0px`;
  const observer = new IntersectionObserver(mark, { rootMargin });
  for (const question of findAll(".guess .question")) observer.observe(question);

  // Whoever reaches for the figure has chosen not to guess.
  const settle = (touched: Element) => {
    const guess = touched.closest(".guess") ?? find(".asking", touched.parentElement ?? touched);
    observer.unobserve(find(".question", guess));
    mark(observer.takeRecords());
    guess.classList.remove("asking");
  };
  on("click", ".guess :is(button, summary), .asking ~ figure", settle);
  on("focusin", ".asking ~ figure", settle);
}
