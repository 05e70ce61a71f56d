import { searchFor } from "./address";
import { find, on } from "./dom";
import { offerText } from "./downloads";
import { framed, reportHeight, trackVisiblePart } from "./frame";
import { isBuiltGame, publicAddress } from "./links";
import type { Page } from "./page";

/** What an embed has besides its figure: the bar above, and the link to the essay below. */
const SURROUND_PX = 120;
const PROMPT_PX = 80;
const WIDEST_PX = 960;

export function watchEmbeds(page: Page): void {
  on("click", "[data-embed]", (button) => offerSnippet(page, button));
  if (framed) trackVisiblePart();
  if (!document.body.matches(".embed")) return;
  if (framed) reportHeight();

  const essay = find<HTMLAnchorElement>("[data-essay]");
  const carryGame = () => {
    essay.search = isBuiltGame(page, page.wanted) ? "" : searchFor(page.wanted);
  };
  carryGame();
  for (const type of ["input", "click", "drawn"]) document.addEventListener(type, carryGame);
}

function offerSnippet(page: Page, button: HTMLElement): void {
  const { embed: name, title = "" } = button.dataset;
  const address = publicAddress(`embed/${name}.html${searchFor(page.wanted)}`);
  const surround = SURROUND_PX + (isBuiltGame(page, page.wanted) ? 0 : PROMPT_PX);
  const height = find(`[data-figure="${name}"]`).offsetHeight + surround;
  const attributes = {
    src: address.href,
    title: `Chutes and Ladders: ${title}`,
    width: "100%",
    height: String(Math.ceil(height / 10) * 10),
    style: `max-width: ${WIDEST_PX}px; border: 0`,
    loading: "lazy",
    allow: "clipboard-write",
  };
  const frame = document.createElement("iframe");
  for (const [key, value] of Object.entries(attributes)) frame.setAttribute(key, value);
  offerText(`Embed “${title}”`, frame.outerHTML, advice(address));
}

function advice(address: URL): string {
  if (["", "localhost", "127.0.0.1", "[::1]"].includes(address.hostname)) {
    return "This address works only on your computer. Publish the site, and copy it from there.";
  }
  const script = `<script src="${publicAddress("embed/resize.js")}" defer></script>`;
  return `Paste this into your page’s HTML. It holds the game as it is now. Canvas fits the frame to the figure; elsewhere, if you like, ${script} does.`;
}
