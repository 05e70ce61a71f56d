import { find, on } from "./dom";
import { offerText } from "./downloads";
import { framed, isEmbed, reportHeight, trackVisiblePart } from "./frame";
import { linkFormat, readLink, searchFor } from "./link";
import { publicAddress } from "./links";
import type { Page } from "./page";

/** What an embed has besides its figure: the bar above, and the link to the essay below. */
const SURROUND_PX = 120;
const WIDEST_PX = 960;

export function watchEmbeds(page: Page): void {
  on("click", "[data-embed]", (button) => offerSnippet(page, button));
  if (framed) trackVisiblePart();
  if (!isEmbed) return;
  if (framed) reportHeight();

  const essay = find<HTMLAnchorElement>("[data-essay]");
  const follow = () => {
    essay.search = page.search;
  };
  document.addEventListener("wanted", follow);
  follow();
}

function offerSnippet(page: Page, button: HTMLElement): void {
  const { title = "", link: own } = button.dataset;
  const view = page.viewAround(button);
  if (!view) return;
  const settings = view.followed(page.wanted);
  const link = own ? readLink(own) : { ...settings, ...view.linkFor(settings, true) };
  const address = publicAddress(`embed/${view.name}.html${searchFor(link)}`);
  const height = view.element.offsetHeight + SURROUND_PX;
  const attributes = {
    src: address.href,
    title: linkFormat.defaultBoard ? `Chutes and Ladders: ${title}` : title,
    width: "100%",
    height: String(Math.ceil(height / 10) * 10),
    style: `max-width: ${WIDEST_PX}px; border: 0`,
    loading: "lazy",
    allow: "clipboard-write; fullscreen",
  };
  const frame = document.createElement("iframe");
  for (const [key, value] of Object.entries(attributes)) frame.setAttribute(key, value);
  const script = `<script src="${publicAddress("embed/resize.js")}" defer></script>`;
  offerText(`Embed “${title}”`, `${frame.outerHTML}\n${script}`, advice(address));
}

function advice(address: URL): string {
  if (["", "localhost", "127.0.0.1", "[::1]"].includes(address.hostname)) {
    return "This address works only on your computer. Publish the site, and copy it from there.";
  }
  return "Paste this into your page’s HTML. It holds the game and the figure’s view as they are now. The script fits the frame to the figure.";
}
