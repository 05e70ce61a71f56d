/** The student edition's script, which has no code for the figures that it leaves out. */
import { watchConsole } from "./figures/console/console";
import { draftsFor, veilOtherBoards } from "./figures/hand-in/assignment";
import { watchHandIn } from "./figures/hand-in/hand-in";
import { watchPlay } from "./figures/play/play";
import { start } from "./shell/start";

start(veilOtherBoards, watchPlay, (page) => {
  const drafts = draftsFor(page.opened);
  watchConsole(page, drafts);
  watchHandIn(page, drafts);
});
