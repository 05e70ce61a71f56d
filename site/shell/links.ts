import { assetUrl } from "../runtime/manifest";
import { find, on } from "./dom";
import { offerCopy } from "./downloads";
import { framed, isEmbed } from "./frame";
import { home, linkFormat, readLink, searchFor } from "./link";
import type { Page } from "./page";
import { figureInSight } from "./sight";

/** Where other people find a file of this site. */
export function publicAddress(path: string): URL {
  return new URL(path, linkFormat.site || assetUrl("../"));
}

/** The id of the figure in sight, or else of the chapter that is being read. Above those, none. */
function placeInSight(page: Page): string {
  if (find("main").getBoundingClientRect().top > innerHeight / 2) return "";
  const chapter = document.querySelector<HTMLAnchorElement>(".contents [aria-current]");
  return figureInSight(page)?.element.id ?? chapter?.hash ?? "";
}

export function watchLinks(page: Page): void {
  on<"click", HTMLAnchorElement>("click", "a[data-load]", (anchor, event) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    page.follow(readLink(anchor.search));
  });
  on("click", "[data-reset]", () => {
    page.open(framed || isEmbed ? page.address.firstLink : {});
  });
  on("click", "[data-copy-link]", () => {
    const link = new URL(location.href);
    link.search = searchFor({ ...page.link, ...home.carried });
    link.hash = isEmbed ? "" : placeInSight(page);
    offerCopy("Link to this game", link.href);
  });
}
