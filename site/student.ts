/** The student edition's script, which has no code for the figures that it leaves out. */
import { watchConsole } from "./figures/console/console";
import { watchHandIn } from "./figures/hand-in/hand-in";
import { watchPlay } from "./figures/play/play";
import { Student } from "./figures/student/student";
import { start } from "./shell/start";

start(watchPlay, (page) => {
  const student = new Student(page);
  watchConsole(page, student.drafts);
  watchHandIn(page, student);
});
