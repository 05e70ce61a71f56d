/** Who is working. Their code decides whose work is shown and, with a salt, on which board. */

import { Drafts } from "../../console/drafts";
import { find, findAll, on } from "../../shell/dom";
import { isEmbed } from "../../shell/frame";
import {
  builtFor,
  differences,
  home,
  linkFormat,
  type Query,
  readLink,
  searchFor,
} from "../../shell/link";
import { announce, notify } from "../../shell/messages";
import type { Page } from "../../shell/page";
import type { View } from "../../shell/view";
import { assignmentIn, ownerOf } from "./assignment";
import { showVersions } from "./versions";
import { adopt, BOARD, CODE, ownerFor, sortByBoard } from "./work";

export const NO_NUMBERS = "Your numbers have not loaded. Check your connection, and reload.";
const ONCE = { once: true };
/** The settings under which a salt gave the last code its game. */
const EDITION = "#edition";

export class Student {
  code = "";
  readonly drafts: Drafts;
  readonly salt: string;
  /** Each problem's, as the hand-in records them, once they are shown. */
  numbers?: Query;
  /** The settings that the page was built for, as a link's query. */
  readonly edition = searchFor(builtFor).slice(1);

  /** What this link remembers of its last student. */
  private readonly last: Drafts;
  private readonly view: View;
  /** Whether Python must make their board. */
  private readonly hasOwnBoard: boolean;
  private readonly field = find<HTMLInputElement>("#student-code");

  constructor(private readonly page: Page) {
    const { salt, ...set } = assignmentIn(readLink(location.search));
    Object.assign(home, set);
    this.salt = salt;
    this.hasOwnBoard = Boolean(salt && linkFormat.defaultBoard);
    this.last = new Drafts(salt ? `!${new URLSearchParams({ salt })}` : ownerOf(set.game));
    this.drafts = new Drafts(this.last.owner);
    this.view = page.view("student") as View;

    const code = this.last.get(CODE)?.trim();
    const board = this.hasOwnBoard ? this.last.get(BOARD) : this.board;
    const isOutdated = (this.last.get(EDITION) ?? this.edition) !== this.edition;
    if (code && board && !isOutdated) this.become(code, board);
    else this.show();
    this.listen();
  }

  /** The game that was set, as a link's query. */
  get board(): string {
    return searchFor(home.game).slice(1);
  }

  /** Note that the stored answers are now for this game. */
  answered(): void {
    this.drafts.set(BOARD, this.board);
    find("[data-other-board]").hidden = true;
  }

  /** Have this link open for this student from now on. */
  remember(code: string, board: string): void {
    this.last.set(CODE, code);
    if (!this.salt) return;
    this.last.set(BOARD, board);
    this.last.set(EDITION, this.edition);
  }

  /** Nothing is handed in without a code. */
  ask(): void {
    this.field.scrollIntoView({ block: "center" });
    this.field.focus({ preventScroll: true });
    notify("Your hand-in needs your student code. Type it, press Begin, and download again.");
  }

  private listen(): void {
    const { page, view, field, hasOwnBoard } = this;
    // Not a form, since a sandbox may refuse to submit one.
    const enter = () => {
      field.value = field.value.trim();
      if (!field.reportValidity()) return;
      if (hasOwnBoard) page.send(view, { action: "derive", value: field.value }, true);
      else this.welcome(field.value, this.board);
    };
    on("click", "[data-enter]", enter);
    field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      enter();
    });
    // Its status says why, if it cannot start.
    if (hasOwnBoard)
      field.addEventListener("input", () => page.python.start().catch(() => {}), ONCE);
    view.element.addEventListener("drawn", () => {
      const { code, board } = view.memory as Record<string, string>;
      if (code && board && !this.code) this.welcome(code, board);
    });
    on("click", "[data-save-for-r]", ({ dataset }) =>
      page.send(view, { action: dataset.saveForR }),
    );
    on("click", "[data-not-you]", () => this.leave());
  }

  private welcome(code: string, board: string): void {
    this.become(code, board);
    notify("");
    if (this.hasOwnBoard) this.page.load({}, "first");
    find("#student-known").focus({ preventScroll: true });
    announce(`You are working as ${code}.`);
  }

  private become(code: string, board: string): void {
    this.code = code;
    this.remember(code, board);
    if (this.hasOwnBoard) {
      home.game = readLink(board);
      new Drafts(ownerOf(home.game)).set(CODE, code); // For embeds, whose links name the board.
    }
    sortByBoard(code, board);
    this.drafts.owner = ownerFor(code, board);
    adopt(ownerOf(home.game), this.drafts);
    this.show();
    showVersions(code, this.salt || linkFormat.salt).then(
      (numbers) => {
        this.numbers = numbers;
        this.drafts.showChanges();
      },
      () => notify(NO_NUMBERS),
    );
  }

  private leave(): void {
    if (!this.drafts.stored) {
      notify("This browser has not stored your work. Download your hand-in, and then reload.");
      return;
    }
    this.last.set(CODE, null);
    visit(home.search);
  }

  private show(): void {
    const { code, salt, edition, board, drafts } = this;
    const hasBoard = Boolean(code || !salt);
    // Work from before a code was asked for stays in reach, and an embed needs only the board.
    const isOpen = code || (hasBoard && (isEmbed || drafts.texts.size > 0));
    document.body.dataset.student = code ? "known" : isOpen ? "unnamed" : "awaited";
    document.body.dataset.assignment = salt ? "salt" : ownerOf(home.game) ? "link" : "class";
    for (const blank of findAll("[data-code]")) blank.textContent = code;
    find("[data-other-board]").hidden = (drafts.get(BOARD) ?? board) === board;
    this.view.memory = { salt, edition, code, board: hasBoard ? board : "" };
    if (differences(home.game).length === 0) return;
    this.view.needsRedraw = true;
    veilOtherBoards(this.page);
  }
}

/** Load the page afresh, so that nothing of one student's is left in it for the next. */
export function visit(search: string, hash = ""): void {
  history.replaceState(null, "", location.pathname + search + hash);
  location.reload();
}

/** Until Python has drawn the student's board, hide what the build said about another. */
function veilOtherBoards(page: Page): void {
  for (const { element, name, drawnFor } of page.views) {
    if (["bar", "console", "hand-in"].includes(name) || differences(drawnFor).length > 0) continue;
    element.toggleAttribute("data-unassigned", true);
    element.addEventListener("drawn", () => element.removeAttribute("data-unassigned"), ONCE);
  }
}
