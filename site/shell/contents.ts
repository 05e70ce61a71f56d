import { find, findAll, on } from "./dom";

/** The chapter being read is the last to begin above this share of the window's height. */
const READING_LINE = 0.35;

/** Name the chapter that is being read, in the bar and in the contents. */
export function watchContents(): void {
  const contents = document.querySelector<HTMLElement>(".contents");
  // What lies beneath a list or a menu must not take the keys while it is hidden.
  on("focusin", "body *", (focused) => {
    for (const cover of findAll(":popover-open")) {
      if (!focused.closest(`#${cover.id}, [popovertarget="${cover.id}"]`)) cover.hidePopover();
    }
  });
  if (!contents) return;
  const links = findAll("li > a", contents);
  // A part's opening counts as its first chapter.
  const beginnings = findAll(".part, .chapter:not(.part + *)");
  let current: HTMLElement | undefined;

  const follow = () => {
    const line = READING_LINE * innerHeight;
    const begun = beginnings.filter(
      (each) => each.offsetParent && each.getBoundingClientRect().top < line,
    );
    const link = links[Math.max(begun.length - 1, 0)];
    if (link === current) return;
    current?.removeAttribute("aria-current");
    current = link;
    current?.setAttribute("aria-current", "location");
    const name = findAll(".ordinal, .title", current).map((part) => part.textContent);
    find(".place b").textContent = name.join(". ");
  };
  addEventListener("scroll", follow, { passive: true });
  follow();

  on("click", ".contents a", () => contents.hidePopover());
  on("toggle", ".contents:popover-open", () => {
    contents.scrollTop = (current?.offsetTop ?? 0) - contents.clientHeight / 2;
  });
}
